"""The weights that the theorem asks for, noise to test them on, and the test, all at σ = 1."""

import numpy as np

from graph_slope import weights
from graph_slope.graph import Graph
from graph_slope.theory import Bracket
from graph_slope.typing import Floats
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.seeding import named_seed, streams

# The paper's signals are flattened by the theorem's weights. Signals this strong survive, so that
# their error is the whole bias of the penalty, which is what the bound has to cover.
STRONG = 1000.0


def theory_weights(
    graph: Graph, calibration: Calibration, seed: int, draws: int
) -> dict[str, Floats]:
    return {
        "theorem": weights.theorem_weights(graph, 1.0, calibration.rho),
        "monte_carlo": sampled_weights(graph, seed, draws, 1 - 1 / (3 * graph.n_edges)),
    }


def sampled_weights(graph: Graph, seed: int, draws: int, level: float) -> Floats:
    return weights.monte_carlo_theory_weights(graph, 1.0, level, draws, named_seed(seed, "weights"))


def unit_noise(graph: Graph, seed: int, replicates: range) -> Floats:
    generators = streams(seed, ((replicate, 0) for replicate in replicates))
    return np.column_stack([rng.standard_normal(graph.n_nodes) for rng in generators])


def against_bound(errors: Floats, gaps: Floats, bound: Bracket, delta: float) -> dict[str, float]:
    """The errors' quantile at 1 − 2δ, and how many may exceed, and surely exceed, the bound.

    The exact solution is within √(2·gap) of a fit, and both counts allow for that.
    """
    distances, doubts = np.sqrt(errors), np.sqrt(2 * np.maximum(gaps, 0))
    return {
        "delta": delta,
        "replicates": len(errors),
        "quantile": float(np.quantile(errors, 1 - 2 * delta)),
        "lower": bound.lower,
        "upper": bound.upper,
        "over_lower": int(np.sum(distances + doubts > np.sqrt(bound.lower))),
        "over_upper": int(np.sum(distances - doubts > np.sqrt(bound.upper))),
    }
