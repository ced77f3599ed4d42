"""How often the theorem's event holds. It does not depend on σ, which is 1 here."""

import numpy as np
import pandas as pd

from graph_slope.norm import dual_norms
from graph_slope.theory.event import noise_on_edges
from reproduction.graphs.network import Network
from reproduction.simulation.calibration import SEQUENCES, Calibration
from reproduction.simulation.seeding import named_seed
from reproduction.simulation.theorem import sampled_weights, theory_weights, unit_noise

_CHUNK = 500  # noise vectors in memory at a time


def measure_event(
    network: Network, calibration: Calibration, seed: int, *, draws: int
) -> pd.DataFrame:
    """Count the draws in which the event holds, on other noise than the weights were taken from."""
    graph = network.graph
    sequences = theory_weights(graph, calibration, seed, draws)
    sequences["monte_carlo_95"] = sampled_weights(graph, seed, draws, 0.95)
    sequences |= {name: calibration.rho * calibration.shapes[name] for name in SEQUENCES}
    norms: dict[str, list[float]] = {name: [] for name in sequences}
    for start in range(0, draws, _CHUNK):
        noise = unit_noise(graph, named_seed(seed, "event"), range(draws)[start : start + _CHUNK])
        flows = np.ascontiguousarray(noise_on_edges(graph, noise).T)
        for name, lambdas in sequences.items():
            norms[name].extend(dual_norms(flows, lambdas))
    n, root = graph.n_nodes, np.sqrt(graph.n_nodes)
    statistics = {(name, "n"): np.array(own) / n for name, own in norms.items()}
    # The slides divide by √n. Their g = D⁺ε/√n makes their Monte Carlo weights √n times ours, as
    # reading ρ in the Euclidean norm does to the theorem's, and the dual norm shrinks by as much.
    for name, ours, enlargement in (
        ("theorem", "theorem", 1),
        ("theorem_euclidean", "theorem", root),
        ("monte_carlo", "monte_carlo", root),
        ("monte_carlo_95", "monte_carlo_95", root),
    ):
        statistics[name, "sqrt_n"] = np.array(norms[ours]) / enlargement / root
    rows = [(*key, draws, np.sum(own <= 0.5), np.median(own)) for key, own in statistics.items()]
    return pd.DataFrame(rows, columns=["weights", "normalisation", "draws", "held", "median"])
