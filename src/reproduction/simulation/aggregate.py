"""Means and standard errors over replicates."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from graph_slope.typing import Floats
from reproduction.simulation.metrics import METRICS


class _Moments:
    """Running sums, added strictly row by row so that they round the same in any batching."""

    def __init__(self, origin: Floats) -> None:
        self.origin = origin.copy()  # Measuring from a typical row keeps the variance accurate.
        self.count = 0
        self.sums = np.zeros((2, len(origin)))

    def add(self, rows: Floats) -> None:
        deviations = rows - self.origin
        terms = np.stack([deviations, deviations**2], axis=1)
        self.sums = np.cumsum(np.concatenate([[self.sums], terms]), axis=0)[-1].copy()
        self.count += len(rows)

    def means_and_errors(self) -> Floats:
        shift, square = self.sums / self.count
        freedom = self.count - 1 or np.nan  # One replicate has no standard error.
        errors = np.sqrt(np.maximum(square - shift**2, 0) / freedom)
        return np.column_stack([self.origin + shift, errors]).ravel()


def summarise(
    batches: Iterable[pd.DataFrame], keys: Sequence[str], metrics: Sequence[str] = METRICS
) -> pd.DataFrame:
    """Average each metric by `keys`, holding one batch in memory at a time."""
    groups: dict[Any, _Moments] = {}
    for batch in batches:
        if "mse" in metrics and not np.isfinite(batch["mse"]).all():
            raise ValueError("a replicate has no finite MSE, so it cannot enter an average")
        values = batch[list(metrics)].to_numpy(float)
        for key, rows in batch.reset_index(drop=True).groupby(list(keys)):
            groups.setdefault(key, _Moments(values[rows.index[0]])).add(values[rows.index])
    statistics = [f"{metric}{suffix}" for metric in metrics for suffix in ("", "_se")]
    return pd.DataFrame(
        [(*key, groups[key].count, *groups[key].means_and_errors()) for key in sorted(groups)],
        columns=[*keys, "replicates", *statistics],
    )


def over_variance(table: pd.DataFrame) -> pd.DataFrame:
    """A table of means, with its MSE in units of σ²."""
    return table.assign(**{name: table[name] / table["sigma"] ** 2 for name in ("mse", "mse_se")})
