"""The sparsity sweep's means within each band."""

from collections.abc import Iterable

import pandas as pd

from reproduction.simulation.aggregate import summarise
from reproduction.simulation.bands import with_bands


def measure_controls(batches: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """`every_edge` is the raw data, with their expected MSE."""
    return summarise(map(_with_every_edge, batches), ["band", "estimator", "sigma"])


def _with_every_edge(batch: pd.DataFrame) -> pd.DataFrame:
    fits = with_bands(batch)
    signals = fits.drop_duplicates(["replicate", "free_edges"])
    raw = {"mse": signals["sigma"] ** 2, "fdr": signals["chance_fdr"], "tdr": 1.0}
    return pd.concat([fits, signals.assign(estimator="every_edge", **raw)])
