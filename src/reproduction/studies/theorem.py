"""The theorem against simulation: how often its event holds, and the errors under its bounds.

Errors and bounds both scale with σ², so everything here has σ = 1.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from graph_slope import theory, weights
from graph_slope.graph import Graph
from graph_slope.theory.spectral import roughest_signal
from graph_slope.typing import Floats
from reproduction.graphs.network import Network
from reproduction.simulation.calibration import ESTIMATORS, Calibration
from reproduction.simulation.estimators import converged_fit
from reproduction.simulation.metrics import jumps, mean_squared_error
from reproduction.simulation.seeding import named_seed, streams
from reproduction.simulation.signals import draw_sparse

# The paper's signals are flattened by the theorem's weights. Strong ones survive, so that their
# error is the whole bias of the penalty, which is what the bound has to cover.
AMPLITUDES = {"paper": 8.0, "strong": 1000.0}
_CHUNK = 500  # noise vectors, or signals, in memory at a time


def measure_event(
    network: Network, calibration: Calibration, seed: int, *, draws: int
) -> pd.DataFrame:
    """Count the draws in which the event holds, on other noise than the weights were taken from."""
    graph = network.graph
    sequences = _theory_weights(graph, calibration, seed, draws)
    sequences["monte_carlo_95"] = _sampled_weights(graph, seed, draws, 0.95)
    sequences |= {name: calibration.rho * calibration.shapes[name] for name in ESTIMATORS}
    norms: dict[str, list[float]] = {name: [] for name in sequences}
    for start in range(0, draws, _CHUNK):
        noise = _noise(graph, named_seed(seed, "event"), range(draws)[start : start + _CHUNK])
        for name, lambdas in sequences.items():
            norms[name].extend(theory.noise_dual_norm(graph, noise, lambdas))
    divisors = {"n": graph.n_nodes, "sqrt_n": np.sqrt(graph.n_nodes)}
    rows = []
    for name, (normalisation, divisor) in product(sequences, divisors.items()):
        statistic = np.array(norms[name]) / divisor
        rows.append((name, normalisation, draws, np.sum(statistic <= 0.5), np.median(statistic)))
    return pd.DataFrame(rows, columns=["weights", "normalisation", "draws", "held", "median"])


def measure_bound(
    network: Network,
    calibration: Calibration,
    seed: int,
    *,
    delta: float,
    signals: int,
    replicates: int,
    draws: int,
) -> pd.DataFrame:
    """Fit fixed signals under fresh noise, since the theorem's probability is for each β* alone.

    A row gives the error's quantile at 1 − 2δ, a bracket on the bound, and how many errors exceed
    each end of it.
    """
    graph = network.graph
    sequences, rows = _theory_weights(graph, calibration, seed, draws), []
    noise = _noise(graph, named_seed(seed, "bound"), range(replicates))
    for (kind, truth), name in product(_truths(graph, seed, signals), sequences):
        fit = converged_fit(
            graph, truth[:, None] + noise, sequences[name], name, f"a {kind} signal"
        )
        errors = mean_squared_error(fit.beta, truth[:, None])
        bounds = {"general": theory.oracle_bound(graph, truth, sequences[name], 1.0, delta)}
        if name == "theorem":
            bounds["simplified"] = theory.simplified_bound(graph, truth, 1, delta, calibration.rho)
        for bound, (lower, upper) in bounds.items():
            keys = {"bound": bound, "weights": name, "signal": kind}
            rows.append(
                keys
                | {
                    "sparsity": jumps(graph, truth).sum(),
                    "delta": delta,
                    "replicates": replicates,
                    "constant": np.mean(~fit.support.any(axis=0)),
                    "quantile": np.quantile(errors, 1 - 2 * delta),
                    "lower": lower,
                    "upper": upper,
                    "over_lower": np.sum(errors > lower),
                    "over_upper": np.sum(errors > upper),
                }
            )
    return pd.DataFrame(rows).sort_values(["bound", "weights", "signal", "sparsity"])


def _truths(graph: Graph, seed: int, count: int) -> Iterator[tuple[str, Floats]]:
    """Sparse signals whose numbers of jumps are spread geometrically, then the roughest signal."""
    levels = np.unique(np.linspace(0, graph.n_edges - 1, _CHUNK).astype(int)).tolist()
    pool = draw_sparse(graph, named_seed(seed, "signals"), [(0, k) for k in levels], 1, 1).truth
    sizes = np.log1p(jumps(graph, pool).sum(axis=0))
    targets = np.linspace(0, sizes.max(), count)
    for column in np.unique(np.abs(sizes - targets[:, None]).argmin(axis=1)):
        for kind, amplitude in AMPLITUDES.items():
            yield kind, amplitude * pool[:, column]
    # The bias is Dθ, which is largest where the jumps follow the top eigenvector of L.
    roughest = roughest_signal(graph)[0]
    yield "roughest", AMPLITUDES["strong"] * roughest / roughest.std() * np.sign(roughest[0] or 1)


def _theory_weights(
    graph: Graph, calibration: Calibration, seed: int, draws: int
) -> dict[str, Floats]:
    return {
        "theorem": weights.theorem_weights(graph, 1.0, calibration.rho),
        "monte_carlo": _sampled_weights(graph, seed, draws, 1 - 1 / (3 * graph.n_edges)),
    }


def _sampled_weights(graph: Graph, seed: int, draws: int, level: float) -> Floats:
    return weights.monte_carlo_theory_weights(graph, 1.0, level, draws, named_seed(seed, "weights"))


def _noise(graph: Graph, seed: int, replicates: range) -> Floats:
    generators = streams(seed, ((replicate, 0) for replicate in replicates))
    return np.column_stack([rng.standard_normal(graph.n_nodes) for rng in generators])
