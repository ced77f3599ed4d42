"""Our questions on infections, with every estimator at its best scale."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from reproduction.catalogue.estimators import IN_PAPER
from reproduction.claims import comparisons
from reproduction.claims.comparisons import CHANCE, LOSS, RULES, WORDS, Question
from reproduction.claims.finding import OURS, Claim, Finding, above, number, span
from reproduction.simulation.intervals import mean_interval
from reproduction.simulation.signals import HALF_JUMP

LOW_NOISE, HIGH_NOISE = "low noise", "high noise"

_RIVALS = ("slope", "lasso")


def reduce(rows: pd.DataFrame, map_sigma: float | None) -> pd.DataFrame:
    """A batch's oracle-tuned and self-tuned fits. `on_map` marks the σ of the infection figure."""
    totals = comparisons.totals(rows[rows["tuning"].isin(["oracle", "own"])], "sigma")
    return totals.assign(on_map=totals["sigma"] == map_sigma)


def _on_map(questions: list[Question], table: pd.DataFrame) -> Iterator[Finding]:
    if len(rows := table[table["on_map"]]):
        for question in questions:
            yield from question(rows, f"σ = {span(rows['sigma'])}")


def by_noise(pair: tuple[str, str], table: pd.DataFrame) -> Iterator[Finding]:
    for high, rows in table.groupby(table["sigma"] >= HALF_JUMP):
        setting = HIGH_NOISE if high else LOW_NOISE, f"σ = {span(rows['sigma'])}"
        yield from comparisons.compare("mse", pair, rows, *setting)


def tdr_at(path: pd.DataFrame, fdr: float) -> float:
    """The best TDR of a path of fits, joined by lines, at this FDR or a lower one.

    The path starts at α = 0, where every edge is a jump. It can always find nothing, with TDR 0.
    """
    fits = path[~path["constant"]].sort_values("alpha")[["fdr", "tdr"]].to_numpy()
    x, y = np.vstack([[path["chance_fdr"].iloc[0], 1], fits]).T
    crossing = np.flatnonzero((x[:-1] - fdr) * (x[1:] - fdr) < 0)
    between = y[crossing] + (fdr - x[crossing]) / np.diff(x)[crossing] * np.diff(y)[crossing]
    return float(max([0, *between, *y[x <= fdr]]))


def _at_equal_fdr(rows: pd.DataFrame) -> Iterator[Finding]:
    for reference in reversed(_RIVALS):
        draws = []
        for _, draw in rows.groupby("replicate"):
            paths = dict(list(draw.groupby("estimator")))
            level = paths[reference].nsmallest(1, "mse")["fdr"].item()
            draws.append([level, *(tdr_at(paths[name], level) for name in _RIVALS)])
        levels, slope, lasso = np.transpose(draws)
        mean, low, high = mean_interval(slope - lasso)
        measured = f"TDR {number(slope.mean())} against {number(lasso.mean())}"
        measured += f" at FDR {number(levels.mean())}"
        if unreached := np.sum((slope == 0) & (lasso > 0)):
            measured += f"; in {unreached} of {len(draws)} draws no fit on Graph-Slope's path"
            measured += " finds a true jump at so low an FDR"
        setting = f"at the FDR of the best {reference} fit, σ = {span(rows['sigma'])}"
        setting += f", {len(draws):,} replicate{'s' * (len(draws) > 1)}"
        yield Finding(setting, measured, *above(0, low, high), mean)


_SWEEP = ("{graph}_noise",), ("tables/{graph}/noise.csv",)
_LEVELS = (
    f"MSE/σ² is pooled over low noise, where σ is below {HALF_JUMP} of a jump, and over high noise."
    f" {RULES['mse']} {LOSS}"
)


def _mapped(name: str, statement: str, rule: str, *questions: Question) -> Claim:
    return Claim(
        f"map-{name}",
        OURS,
        f"Oracle-tuned on a map, {statement}",
        f"{rule} A replicate is one infection, at the noise level of the map's figure.",
        "noise",
        partial(_on_map, list(questions)),
        ("{graph}_infection", "{graph}_noise"),
        _SWEEP[1],
    )


CLAIMS = [
    *(
        _mapped(
            metric,
            f"Graph-Slope has {better} than Graph-Lasso",
            f"{RULES[metric]} {LOSS}",
            partial(comparisons.compare, metric, _RIVALS),
        )
        for metric, better in WORDS.items()
    ),
    _mapped(
        "smoothing",
        "Graph-Slope has a lower MSE than Laplacian smoothing",
        f"{RULES['mse']} {LOSS}",
        partial(comparisons.compare, "mse", ("slope", "laplacian")),
    ),
    _mapped(
        "chance",
        "a fit's jumps are better than calling every edge a jump",
        CHANCE,
        *(partial(comparisons.against_chance, estimator) for estimator in IN_PAPER),
    ),
    _mapped(
        "real",
        "most of a fit's jumps are real",
        "The mean FDR must be below ½.",
        *(partial(comparisons.under, "fdr", 0.5, estimator) for estimator in IN_PAPER),
    ),
    Claim(
        "equal-fdr",
        OURS,
        "At equal FDR, Graph-Slope has a higher TDR than Graph-Lasso",
        "In each draw, the FDR of one estimator's least-MSE fit is the limit, and each estimator"
        " takes its best TDR within that limit along its path of α. One that never gets within it"
        f" has TDR 0. {RULES['tdr']} {LOSS}",
        "tuning",
        _at_equal_fdr,
        ("{graph}_tuning",),
        ("tables/{graph}/tuning.csv",),
    ),
    Claim(
        "tuned-mse",
        OURS,
        "Oracle-tuned, Graph-Slope has a lower MSE than Graph-Lasso",
        _LEVELS,
        "noise",
        partial(by_noise, ("slope", "lasso")),
        *_SWEEP,
    ),
    Claim(
        "tuned-smoothing",
        OURS,
        "Oracle-tuned, Graph-Slope has a lower MSE than Laplacian smoothing",
        _LEVELS,
        "noise",
        partial(by_noise, ("slope", "laplacian")),
        *_SWEEP,
    ),
]
