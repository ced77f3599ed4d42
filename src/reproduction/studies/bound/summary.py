"""The largest error beside each bound."""

import pandas as pd

from reproduction.claims.finding import listed, span
from reproduction.report.summary import Summary, cell, readable

_BOUNDS = {
    ("general", "theorem"): "the bound with the theorem's weights",
    ("general", "monte_carlo"): "the bound with Monte Carlo weights",
    ("simplified", "theorem"): "the simplified bound",
}


def summarise(table: pd.DataFrame) -> Summary:
    rows = table.assign(
        name=[_BOUNDS[key] for key in zip(table["bound"], table["weights"], strict=True)],
        at_least=table["quantile"] / table["upper"],
        at_most=table["quantile"] / table["lower"],
    )
    worst = rows.groupby(["name", "graph"], sort=False, as_index=False).agg(
        at_least=("at_least", "max"), at_most=("at_most", "max"), least_bound=("lower", "min")
    )
    overall = worst.groupby("name", sort=False)[["at_least", "at_most"]].max()
    ratios = [f"{span(ends)} times {name}" for name, ends in overall.iterrows()]
    sentence = (
        "A bound is known only to lie within a bracket."
        f" On the worst signal the error is {listed(ratios)}. No bound here is below"
        f" {cell(table['lower'].min())}σ²."
    )
    headings = {"name": "bound", "graph": "graph", "at_least": "error/bound, at least"}
    headings |= {"at_most": "at most", "least_bound": "least bound/σ²"}
    return Summary(sentence, readable(worst, headings), "The worst signal on each graph.")
