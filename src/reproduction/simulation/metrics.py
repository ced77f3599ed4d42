"""How close an estimate is to the truth: for one signal, or for a column per signal."""

import numpy as np

from graph_slope.graph import Graph
from graph_slope.typing import Bools, Floats

METRICS = ("mse", "fdr", "tdr")


def jumps(graph: Graph, signal: Floats) -> Bools:
    """The edges across which a signal changes."""
    return graph.differences(signal) != 0


def mean_squared_error(beta: Floats, truth: Floats) -> Floats:
    # With each signal contiguous, its sum rounds the same however many signals there are.
    return np.square((beta - truth).T, order="C").mean(axis=-1)


def discovery_rates(support: Bools, true_support: Bools) -> tuple[Floats, Floats]:
    """FDR = |Ŝ∖S|/|Ŝ| and TDR = |Ŝ∩S|/|S|, each 0 where its denominator is."""
    found, correct = support.sum(axis=0), (support & true_support).sum(axis=0)
    false_rate = (found - correct) / np.maximum(found, 1)
    return false_rate, correct / np.maximum(true_support.sum(axis=0), 1)


def score(
    beta: Floats, support: Bools | None, truth: Floats, true_support: Bools
) -> dict[str, Floats]:
    """Every metric. An estimate that selects no edges has no FDR and no TDR.

    `chance_fdr` is the FDR of calling every edge a jump, 1 − s/p.
    """
    mse = mean_squared_error(beta, truth)
    rates = (mse * np.nan,) * 2 if support is None else discovery_rates(support, true_support)
    chance = 1 - true_support.mean(axis=0)
    return dict(zip(METRICS, (mse, *rates), strict=True)) | {"chance_fdr": chance}
