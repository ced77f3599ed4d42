"""The weights that the theorem asks for, and noise to test them on, both at σ = 1."""

import numpy as np

from graph_slope import weights
from graph_slope.graph import Graph
from graph_slope.typing import Floats
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.seeding import named_seed, streams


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
