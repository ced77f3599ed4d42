"""The errors under the theorem's bounds. Both scale with σ², so σ is 1 here."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from graph_slope import theory
from graph_slope.graph import Graph
from graph_slope.theory.spectral import roughest_signal
from graph_slope.typing import Floats
from reproduction.graphs.network import Network
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import converged_fit
from reproduction.simulation.metrics import jumps, mean_squared_error
from reproduction.simulation.seeding import named_seed
from reproduction.simulation.signals import draw_sparse
from reproduction.simulation.theorem import STRONG, against_bound, theory_weights, unit_noise

AMPLITUDES = {"paper": 8.0, "strong": STRONG}
_BURSTS = (5, 9)  # nodes
_POOL = 500  # signals, from which those with the wanted numbers of jumps are picked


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
    sequences, rows = theory_weights(graph, calibration, seed, draws), []
    noise = unit_noise(graph, named_seed(seed, "bound"), range(replicates))
    for (kind, truth), name in product(_truths(graph, seed, signals), sequences):
        fit = converged_fit(
            graph, truth[:, None] + noise, sequences[name], name, f"a {kind} signal"
        )
        errors = mean_squared_error(fit.beta, truth[:, None])
        sparsity, constant = jumps(graph, truth).sum(), np.mean(~fit.support.any(axis=0))
        bounds = {"general": theory.oracle_bound(graph, truth, sequences[name], 1.0, delta)}
        if name == "theorem":
            bounds["simplified"] = theory.simplified_bound(graph, truth, 1, delta, calibration.rho)
        for bound, bracket in bounds.items():
            keys = {"bound": bound, "weights": name, "signal": kind}
            counts = against_bound(errors, np.asarray(fit.gap), bracket, delta)
            rows.append({**keys, "sparsity": sparsity, "constant": constant, **counts})
    return pd.DataFrame(rows).sort_values(["bound", "weights", "signal", "sparsity"])


def _truths(graph: Graph, seed: int, count: int) -> Iterator[tuple[str, Floats]]:
    """Sparse signals whose numbers of jumps are spread geometrically, then the hardest ones."""
    levels = np.unique(np.linspace(0, graph.n_edges - 1, _POOL).astype(int)).tolist()
    pool = draw_sparse(graph, named_seed(seed, "signals"), [(0, k) for k in levels], 1, 1).truth
    sizes = np.log1p(jumps(graph, pool).sum(axis=0))
    targets = np.linspace(0, sizes.max(), count)
    for column in np.unique(np.abs(sizes - targets[:, None]).argmin(axis=1)):
        for kind, amplitude in AMPLITUDES.items():
            yield kind, amplitude * pool[:, column]
    # The bias is Dθ, which is largest where the jumps alternate in sign.
    bursts = [_burst(graph.n_nodes, length) for length in _BURSTS]
    for burst in {jumps(graph, burst).sum(): burst for burst in bursts}.values():
        yield "burst", STRONG * burst
    roughest = roughest_signal(graph)[0]
    # Nodes with the same neighbours have the same value, and rounding errors must not part them.
    yield "roughest", np.round(STRONG * roughest / roughest.std() * np.sign(roughest[0] or 1), 3)


def _burst(n: int, length: int) -> Floats:
    """+1, −1, … on so many nodes from the middle one on, and 0 elsewhere."""
    offsets = np.arange(n) - n // 2
    return np.where((offsets >= 0) & (offsets < length), (-1.0) ** offsets, 0)
