"""The comparisons between estimators. They share their draws, so every interval is paired."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from reproduction.claims.finding import INCONCLUSIVE, Claim, Finding, above, at_most, number
from reproduction.simulation.calibration import ESTIMATORS
from reproduction.simulation.intervals import mean_interval

# "No worse" needs a margin, or two equal estimators could never be shown to be so.
MSE_MARGIN, FDR_MARGIN = 1.05, 0.01

Pair = tuple[str, str]
Judge = Callable[[pd.DataFrame], Iterator[Finding]]
SLOPE, SAMPLED = ("slope", "lasso"), ("slope_mc", "slope")


def _paired(rows: pd.DataFrame, metric: str, pair: Pair) -> tuple[pd.Series, pd.Series]:
    table = rows.pivot(index="replicate", columns="estimator", values=metric)
    return table[pair[0]], table[pair[1]]


def _setting(rows: pd.DataFrame) -> str:
    count = rows["replicate"].nunique()
    sigmas = " to ".join(f"{sigma:g}" for sigma in np.unique(rows["sigma"].agg(["min", "max"])))
    return f"σ = {sigmas}, {count:,} replicate{'s' * (count > 1)}"


def _difference(
    metric: str, decide: Callable[[float, float], tuple[str, str]], pair: Pair, rows: pd.DataFrame
) -> Iterator[Finding]:
    first, second = _paired(rows, metric, pair)
    mean, low, high = mean_interval(first - second)
    means = f"{number(first.mean())} against {number(second.mean())}"
    measured = f"{metric.upper()} difference {number(mean)} ({means})"
    yield Finding(_setting(rows), measured, *decide(low, high))


def _mse_ratio(pair: Pair, rows: pd.DataFrame) -> Iterator[Finding]:
    """With several noise levels, the interval is for the largest of their ratios."""
    levels = dict(list(rows.groupby("sigma")))
    logs = (np.log(np.divide(*_paired(level, "mse", pair))) for level in levels.values())
    ratios = np.exp([mean_interval(values, among=len(levels)) for values in logs])
    mean, low, high = ratios.max(axis=0)
    worst = f" at σ = {list(levels)[ratios[:, 0].argmax()]:g}" if len(levels) > 1 else ""
    measured = f"MSE ratio {number(mean)}{worst}"
    yield Finding(_setting(rows), measured, *at_most(MSE_MARGIN, low, high))


def _against_raw_data(rows: pd.DataFrame) -> Iterator[Finding]:
    for estimator in ESTIMATORS:
        own = rows[rows["estimator"] == estimator]
        mean, low, high = mean_interval(own["mse"] / own["sigma"] ** 2)
        setting = f"{estimator}, {_setting(own)}"
        yield Finding(setting, f"MSE/σ² {number(mean)}", *at_most(1, low, high))


def tdr_at(path: pd.DataFrame, fdr: float) -> float:
    """The best TDR at which a path of fits, joined by lines, has this FDR; NaN if it never has."""
    x, y = path[~path["constant"]].sort_values("alpha")[["fdr", "tdr"]].to_numpy().T
    crossing = np.flatnonzero((x[:-1] - fdr) * (x[1:] - fdr) < 0)
    between = y[crossing] + (fdr - x[crossing]) / np.diff(x)[crossing] * np.diff(y)[crossing]
    return float(max([*between, *y[x == fdr]], default=np.nan))


def _at_equal_fdr(rows: pd.DataFrame) -> Iterator[Finding]:
    for reference in ("lasso", "slope"):
        levels, found = [], []
        for _, draw in rows.groupby("replicate"):
            paths = dict(list(draw.groupby("estimator")))
            level = paths[reference].nsmallest(1, "mse")["fdr"].item()
            levels.append(level)
            found.append({name: tdr_at(paths[name], level) for name in SLOPE})
        rates = pd.DataFrame(found)
        missed = rates.isna().sum()
        setting = f"at the FDR of the best {reference} fit, {_setting(rows)}"
        place = f"FDR {number(float(np.mean(levels)))}"
        if missed.any():
            measured = f"{missed.idxmax()} never has {place} in {missed.max()}/{len(rates)} draws"
            yield Finding(setting, measured, "", INCONCLUSIVE)
        else:
            mean, low, high = mean_interval(rates["slope"] - rates["lasso"])
            measured = f"TDR difference {number(mean)} at {place}"
            yield Finding(setting, measured, *above(0, low, high))


_more_found = partial(_difference, "tdr", partial(above, 0))
_no_more_false = partial(_difference, "fdr", partial(at_most, FDR_MARGIN))

_TDR = "The mean paired difference in TDR is above 0."
_MSE = f"The geometric mean of the paired ratios of MSE is at most {MSE_MARGIN}."
_FDR = f"The mean paired difference in FDR is at most {FDR_MARGIN}."
_SPARSE = "A replicate is one pass over n₀, averaged over its signals that have a jump."
_INFECTED = "A replicate is one infection, at the noise level of the maps."


def _sparse(statement: str, rule: str, judge: Judge) -> Claim:
    return Claim(statement, f"{rule} {_SPARSE}", "sparsity", judge)


def _infected(statement: str, rule: str, judge: Judge) -> Claim:
    return Claim(f"Oracle-tuned on a map, {statement}", f"{rule} {_INFECTED}", "infection", judge)


CLAIMS = [
    _sparse(
        "With formula weights, Slope's TDR is above Lasso's", _TDR, partial(_more_found, SLOPE)
    ),
    _sparse("With formula weights, Slope's MSE is no worse", _MSE, partial(_mse_ratio, SLOPE)),
    _sparse("With formula weights, Slope's FDR is no worse", _FDR, partial(_no_more_false, SLOPE)),
    _sparse("Monte Carlo weights raise Slope's TDR", _TDR, partial(_more_found, SAMPLED)),
    _sparse("Monte Carlo weights leave its MSE no worse", _MSE, partial(_mse_ratio, SAMPLED)),
    _sparse("Monte Carlo weights leave its FDR no worse", _FDR, partial(_no_more_false, SAMPLED)),
    _sparse(
        "The figures' weights beat the raw data",
        "The mean MSE is at most σ², the raw data's expected MSE.",
        _against_raw_data,
    ),
    _infected("Slope's TDR is above Lasso's", _TDR, partial(_more_found, SLOPE)),
    _infected("Slope's MSE is no worse", _MSE, partial(_mse_ratio, SLOPE)),
    _infected("Slope's FDR is no worse", _FDR, partial(_no_more_false, SLOPE)),
    Claim(
        "At equal FDR, Slope's TDR is above Lasso's",
        f"{_TDR} In each draw, both paths of α are read at the FDR of one estimator's least-MSE"
        " fit. If a path never has that FDR, nothing is concluded.",
        "tuning",
        _at_equal_fdr,
    ),
    Claim(
        "Oracle-tuned, Slope's MSE is no worse at any noise level",
        f"{_MSE} That must be so at every σ of the noise sweep, with simultaneous intervals.",
        "noise",
        partial(_mse_ratio, SLOPE),
    ),
]
