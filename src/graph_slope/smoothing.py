"""Laplacian smoothing, the baseline that blurs jumps instead of keeping them."""

import numpy as np

from graph_slope._inputs.arguments import Values, as_inputs
from graph_slope._inputs.observations import as_observations
from graph_slope.graph import GraphLike
from graph_slope.laplacian import Smoother
from graph_slope.typing import Floats


def laplacian_smoothing(
    graph: "GraphLike | None",
    y: Values,
    strength: float,
    *,
    observation_weights: Values | None = None,
) -> Floats:
    """Minimise 1/(2n) Σ a_i (y_i − β_i)² + strength · ‖Dᵀβ‖², for inputs as `solve` takes."""
    if not 0 <= strength < np.inf:
        raise ValueError(f"strength must be finite and ≥ 0, not {strength}")
    inputs = as_inputs(graph, y, observation_weights)
    graph, observed = inputs.graph, as_observations(inputs)
    # Beyond these bounds the fit no longer changes, and the system would be singular.
    stiffness = np.clip(2 * graph.n_nodes * strength / observed.unit, 1e-100, 1e12 * graph.n_nodes)
    centres = observed.y.mean(axis=1, keepdims=True)
    signals = (observed.y - centres).reshape(len(observed.a), -1, graph.n_nodes)
    beta = centres + np.concatenate(
        [
            Smoother(graph).solve(mass, rows.T).T
            for mass, rows in zip(observed.a / stiffness, signals, strict=True)
        ]
    )
    if observed.blind is not None:
        beta[observed.blind] = np.nan
    return beta.T if observed.several else beta[0]
