"""The simulations. Each returns a row per fit, ordered by replicate first.

With that order, batches of replicates join into the same table however they were cut.
"""

from collections.abc import Sequence
from itertools import islice, product

import numpy as np
import pandas as pd

from graph_slope.graph import Graph
from reproduction.graphs.network import Network
from reproduction.simulation.calibration import ESTIMATORS, Calibration
from reproduction.simulation.estimators import SMOOTHING, TUNINGS, along_path, formula
from reproduction.simulation.metrics import jumps, score
from reproduction.simulation.signals import Spread, draw_infection, draw_sparse

_CHUNK_ENTRIES = 2**18  # per array: large enough to hide Python's overhead, small enough to cache


def sweep_sparsity(
    graph: Graph,
    calibration: Calibration,
    seed: int,
    replicates: range,
    *,
    sigma: float,
    amplitude: float,
    stride: int = 1,
) -> pd.DataFrame:
    """Fit the formula weights to sparse signals of `amplitude`·σ, for n₀ = 0, stride, … < p."""
    addresses = product(replicates, range(0, graph.n_edges, stride))
    chunk_size = 1 + _CHUNK_ENTRIES // max(graph.n_nodes, graph.n_edges)
    pieces = []
    while chunk := list(islice(addresses, chunk_size)):
        draw = draw_sparse(graph, seed, chunk, amplitude * sigma, sigma)
        true_support = jumps(graph, draw.truth)
        replicate, free_edges = np.array(chunk).T
        signals = {
            "replicate": replicate,
            "free_edges": free_edges,
            "sigma": float(sigma),
            "sparsity": true_support.sum(axis=0),
        }
        for estimator in ESTIMATORS:
            fitted = formula(draw, calibration, estimator)
            metrics = score(fitted.beta, fitted.support, draw.truth, true_support)
            pieces.append(pd.DataFrame({"estimator": estimator, **signals, **metrics}))
    rows = pd.concat(pieces)
    return rows.sort_values(["replicate", "free_edges"], kind="stable", ignore_index=True)


def sweep_noise(
    network: Network,
    calibration: Calibration,
    spread: Spread,
    seed: int,
    replicates: range,
    *,
    sigmas: Sequence[float],
    tunings: Sequence[str],
) -> pd.DataFrame:
    """Fit every estimator, under every tuning, to infections at each noise level."""
    methods = [*product(ESTIMATORS, tunings), (SMOOTHING, "oracle")]
    rows = []
    for replicate, sigma in product(replicates, sigmas):
        draw = draw_infection(network, spread, seed, replicate, sigma)
        for estimator, tuning in methods:
            scores = TUNINGS[tuning](draw, calibration, estimator).score(draw)
            keys = {"estimator": estimator, "replicate": replicate, "sigma": draw.sigma}
            rows.append({**keys, "tuning": tuning, **scores})
    return pd.DataFrame(rows)


def sweep_tuning(
    network: Network,
    calibration: Calibration,
    spread: Spread,
    seed: int,
    replicates: range,
    *,
    sigma: float,
    first: float,
    last: float,
    points: int,
) -> pd.DataFrame:
    """Follow each estimator along a geometric path of α, on the noise sweep's infections."""
    rows = []
    for replicate in replicates:
        draw = draw_infection(network, spread, seed, replicate, sigma)
        for estimator in ESTIMATORS:
            keys = {"estimator": estimator, "replicate": replicate, "sigma": draw.sigma}
            for fitted in along_path(draw, calibration, estimator, first, last, points):
                constant = not jumps(draw.graph, fitted.beta).any()
                rows.append({**keys, **fitted.score(draw), "constant": constant})
    return pd.DataFrame(rows)
