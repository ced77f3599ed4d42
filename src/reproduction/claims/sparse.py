"""Our questions on the paper's synthetic signals, by band of sparsity and beside controls."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from reproduction.catalogue.estimators import IN_PAPER
from reproduction.claims import comparisons
from reproduction.claims.comparisons import CHANCE, LOSS, RULES, WORDS, Question
from reproduction.claims.finding import OURS, Claim, Finding
from reproduction.simulation.bands import BANDS, with_bands

_PAIRS = {
    "formula": (
        ("slope", "lasso"),
        "With formula weights, Graph-Slope has {} than Graph-Lasso",
        "Graph-Slope's weights are smaller on average, so this compares two sizes of penalty as"
        " well as two shapes.",
    ),
    "matched": (
        ("slope", "lasso_matched"),
        "Graph-Slope has {} than Graph-Lasso at the same mean weight",
        "Graph-Lasso takes the mean of Graph-Slope's formula weights. On a sparse signal only"
        " Graph-Slope's largest weights act, so there the control is the weaker penalty.",
    ),
    "monte-carlo": (
        ("slope_mc", "slope"),
        "Graph-Slope has {} with Monte Carlo weights than with formula weights",
        "Both sequences start from the same largest weight.",
    ),
}


def reduce(rows: pd.DataFrame) -> pd.DataFrame:
    """What these claims need of a batch, so that memory does not grow with the sweep."""
    return comparisons.totals(with_bands(rows), "band")


def _by_band(questions: list[Question], table: pd.DataFrame) -> Iterator[Finding]:
    for band in BANDS:
        if len(rows := table[table["band"] == band]):
            for question in questions:
                yield from question(rows, band)


def _claim(name: str, statement: str, rule: str, metric: str, *questions: Question) -> Claim:
    rule += " Signals are pooled by their number of jumps s. A replicate is one pass over n₀."
    figures, tables = ("{graph}_controls", f"{{graph}}_{metric}"), ("tables/{graph}/controls.csv",)
    judge = partial(_by_band, list(questions))
    return Claim(name, OURS, statement, rule, "sparsity", judge, figures, tables)


CLAIMS = [
    *(
        _claim(
            f"{name}-{metric}",
            statement.format(better),
            f"{RULES[metric]} {LOSS} {note}",
            metric,
            partial(comparisons.compare, metric, pair),
        )
        for name, (pair, statement, note) in _PAIRS.items()
        for metric, better in WORDS.items()
    ),
    _claim(
        "raw-data",
        "The figures' weights beat the raw data",
        "The mean MSE must be below σ², which is the raw data's.",
        "mse",
        *(partial(comparisons.under, "mse", 1, estimator) for estimator in IN_PAPER),
    ),
    _claim(
        "formula-chance",
        "With the figures' weights, a fit's jumps are better than calling every edge a jump",
        f"{CHANCE} A constant fit has FDR 0, so read this beside the TDR.",
        "fdr",
        *(partial(comparisons.against_chance, estimator) for estimator in IN_PAPER),
    ),
]
