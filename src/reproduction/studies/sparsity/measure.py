"""The paper's experiment: formula weights on random signals with few or many jumps."""

from collections.abc import Sequence
from itertools import islice, product

import numpy as np
import pandas as pd

from reproduction.graphs.network import Network
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import formula
from reproduction.simulation.metrics import jumps, score
from reproduction.simulation.signals import draw_sparse

_CHUNK_ENTRIES = 2**18  # per array: large enough to hide Python's overhead, small enough to cache


def sweep_sparsity(
    network: Network,
    calibration: Calibration,
    seed: int,
    replicates: range,
    *,
    estimators: Sequence[str],
    sigma: float,
    amplitude: float,
    stride: int = 1,
) -> pd.DataFrame:
    """Fit the formula weights to sparse signals of `amplitude`·σ, for n₀ = 0, stride, … < p."""
    graph = network.graph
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
        for estimator in estimators:
            fitted = formula(draw, calibration, estimator)
            metrics = score(fitted.beta, fitted.support, draw.truth, true_support)
            pieces.append(pd.DataFrame({"estimator": estimator, **signals, **metrics}))
    # Ordered by replicate, batches join into the same table however they were cut.
    rows = pd.concat(pieces)
    return rows.sort_values(["replicate", "free_edges"], kind="stable", ignore_index=True)
