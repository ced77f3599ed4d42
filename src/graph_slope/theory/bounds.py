"""The oracle inequality's bounds on ‖β̂ − β*‖²/n. Each holds with probability 1 − 2δ.

They depend on κ, so each comes as a bracket. An error under the lower end confirms the bound, one
over the upper end refutes it, and one between them decides nothing.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from graph_slope._inputs.arguments import Values, as_inputs
from graph_slope._inputs.numbers import as_floats
from graph_slope.graph import Graph, GraphLike
from graph_slope.norm import as_sequence
from graph_slope.scaling import inverse_scaling_factor
from graph_slope.theory.assumptions import as_connected, as_sparsities, log_inverse
from graph_slope.theory.compatibility import (
    Bracket,
    compatibility_factor,
    sorted_jumps,
    tail_sums,
    weight_norm,
)
from graph_slope.typing import Floats
from graph_slope.weights import theorem_weights


def oracle_bound(
    graph: GraphLike, truth: Values, lambdas: ArrayLike, sigma: float, delta: float
) -> Bracket:
    """Bracket the minimum, over s and over the β with at most s jumps, of

        ‖β − β*‖²/n + (3Λ(λ, s)/κ(s) + (σ + 2σ√(2 log(1/δ)))/√n)².

    The upper end takes β = β* and κ's lower bound. The lower end takes κ's upper bound, and uses
    that β misses all but s jumps of β*, so that ‖D‖²‖β − β*‖² ≥ Σ_{j>s} |Dᵀβ*|_(j)².
    The theorem also asks that the event of `noise_dual_norm` have probability ½ or more.
    """
    if not 0 <= sigma < np.inf:
        raise ValueError(f"sigma must be finite and ≥ 0, not {sigma}")
    graph, jumps, sparsity = _jumps(graph, truth)
    weights, s = as_sequence(lambdas, graph.n_edges, "lambdas"), np.arange(1, sparsity + 1)
    kappa, head = compatibility_factor(graph, weights, s), weight_norm(weights, s)
    noise = sigma * (1 + 2 * np.sqrt(2 * log_inverse(delta))) / np.sqrt(graph.n_nodes)
    missed = tail_sums(jumps**2)[s] * kappa.lower**2  # κ's lower bound is 1/(√n‖D‖).
    # The remainder grows with s, so no s beyond the truth's can give the minimum.
    lower = np.min(missed + (3 * head / kappa.upper + noise) ** 2)
    return Bracket(float(lower), float((3 * head[-1] / kappa.lower[-1] + noise) ** 2))


def simplified_bound(
    graph: GraphLike, truth: Values, sigma: float, delta: float, rho: float | None = None
) -> Bracket:
    """Bracket σ²/n · (48 ρ² s log(2ep/s) / (n κ(s)²) + 2 + 16 log(1/δ)), as the slides state it.

    It is for `theorem_weights`, with s the number of jumps of β*, or 1 if there is none. Its 48
    does not follow from `oracle_bound`, and a strong, rough β* can exceed it: see docs/claims.md.
    """
    graph, _, s = _jumps(graph, truth)
    n, rho = graph.n_nodes, inverse_scaling_factor(graph) if rho is None else rho
    kappa = compatibility_factor(graph, theorem_weights(graph, sigma, rho), s)
    leading = 48 * rho**2 / n * s * slope_rate(graph.n_edges, s)
    ends = (leading / end**2 + 2 + 16 * log_inverse(delta) for end in (kappa.upper, kappa.lower))
    return Bracket(*(float(sigma**2 / n * end) for end in ends))


def slope_rate(p: int, s: ArrayLike) -> Any:
    """log(2ep/s): what each of s jumps costs in Graph-Slope's bound."""
    return np.log(2 * np.e * p / as_sparsities(s, p))


def lasso_rate(p: int, delta: float) -> float:
    """log(ep/δ): what each jump costs in Hütter and Rigollet's bound for Graph-Lasso."""
    if p < 1:
        raise ValueError(f"p must be at least 1, not {p}")
    return float(np.log(np.e * p)) + log_inverse(delta)


def _jumps(source: GraphLike, truth: Values) -> tuple[Graph, Floats, int]:
    """The graph, |Dᵀβ*| in decreasing order, and max(1, ‖Dᵀβ*‖₀)."""
    inputs = as_inputs(source, truth)
    graph, signal = as_connected(inputs.graph), as_floats(inputs.y, "truth")
    if signal.ndim != 1:
        raise ValueError(f"truth must be one signal, not of shape {signal.shape}")
    jumps = sorted_jumps(graph, signal)
    return graph, jumps, max(1, int(np.count_nonzero(jumps)))
