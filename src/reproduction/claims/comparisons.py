"""Comparing estimators on shared draws, so that every interval is paired.

The rows hold each metric's total over `count` fits. Replicates are independent of each other.
"""

from collections.abc import Callable, Iterator

import pandas as pd

from reproduction.claims.finding import Finding, above, below, number
from reproduction.simulation.intervals import ratio_interval

Question = Callable[[pd.DataFrame, str], Iterator[Finding]]  # of some rows, in a named setting

WORDS = {"mse": "a lower MSE", "tdr": "a higher TDR", "fdr": "a lower FDR"}
RULES = {
    "mse": "The ratio of the mean errors must be below 1.",
    "tdr": "The mean paired difference in TDR must be above 0.",
    "fdr": "The mean paired difference in FDR must be below 0.",
}
LOSS = "Where it fails, the second estimator is at least as good."
MARGIN = 0.01  # A fit that leaves out a handful of edges beats chance reliably, and uselessly.
CHANCE = (
    "Calling every edge a jump has FDR 1 − s/p. The mean FDR must be below that by more than"
    f" {MARGIN}. The interval is for the paired difference."
)


def compare(
    metric: str, pair: tuple[str, str], rows: pd.DataFrame, *setting: str
) -> Iterator[Finding]:
    """Is the first estimator better than the second? Nothing, if either was not fitted."""
    first, second = (_totals(rows, estimator) for estimator in pair)
    if first.empty or second.empty:
        return
    means = " against ".join(number(_mean(own, metric)) for own in (first, second))
    if metric == "mse":
        value, low, high = ratio_interval(first[metric], second[metric])
        measured, decision = f"MSE/σ² {means}, a ratio of {number(value)}", below(1, low, high)
    else:
        value, low, high = ratio_interval(first[metric] - second[metric], first["count"])
        measured = f"{metric.upper()} {means}, a difference of {number(value)}"
        decision = (above if metric == "tdr" else below)(0, low, high)
    yield Finding(_described(first, setting), measured, *decision, value)


def under(
    metric: str, limit: float, estimator: str, rows: pd.DataFrame, *setting: str
) -> Iterator[Finding]:
    """Is the estimator's mean below a fixed limit?"""
    if (own := _totals(rows, estimator)).empty:
        return
    value, low, high = ratio_interval(own[metric], own["count"])
    measured = f"{'MSE/σ²' if metric == 'mse' else metric.upper()} {number(value)}"
    yield Finding(_described(own, (estimator, *setting)), measured, *below(limit, low, high), value)


def against_chance(estimator: str, rows: pd.DataFrame, *setting: str) -> Iterator[Finding]:
    """Is its FDR below that of calling every edge a jump? The value is the latter."""
    if (own := _totals(rows, estimator)).empty:
        return
    _, low, high = ratio_interval(own["fdr"] - own["chance_fdr"], own["count"])
    chance = _mean(own, "chance_fdr")
    measured = f"FDR {number(_mean(own, 'fdr'))} against {number(chance)} for every edge"
    yield Finding(
        _described(own, (estimator, *setting)), measured, *below(-MARGIN, low, high), chance
    )


def totals(rows: pd.DataFrame, *keys: str) -> pd.DataFrame:
    """From a row per fit to a row per replicate, estimator and key, with the MSE over σ²."""
    fits = rows.assign(mse=rows["mse"] / rows["sigma"] ** 2, count=1)
    groups = fits.groupby(["replicate", "estimator", *keys], observed=True)
    return groups[_SUMMED].sum().reset_index()


_SUMMED = ["mse", "fdr", "tdr", "chance_fdr", "count"]


def _totals(rows: pd.DataFrame, estimator: str) -> pd.DataFrame:
    return rows[rows["estimator"] == estimator].groupby("replicate")[_SUMMED].sum()


def _mean(own: pd.DataFrame, metric: str) -> float:
    return float(own[metric].sum() / own["count"].sum())


def _described(own: pd.DataFrame, setting: tuple[str, ...]) -> str:
    return ", ".join([*setting, f"{len(own):,} replicate{'s' * (len(own) > 1)}"])
