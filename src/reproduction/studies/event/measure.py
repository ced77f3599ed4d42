"""How often the theorem's event holds. It does not depend on σ, which is 1 here."""

from itertools import product

import numpy as np
import pandas as pd

from graph_slope import theory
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
        for name, lambdas in sequences.items():
            norms[name].extend(theory.noise_dual_norm(graph, noise, lambdas))
    divisors = {"n": graph.n_nodes, "sqrt_n": np.sqrt(graph.n_nodes)}
    rows = []
    for name, (normalisation, divisor) in product(sequences, divisors.items()):
        statistic = np.array(norms[name]) / divisor
        rows.append((name, normalisation, draws, np.sum(statistic <= 0.5), np.median(statistic)))
    return pd.DataFrame(rows, columns=["weights", "normalisation", "draws", "held", "median"])
