"""Each estimator's error at each noise level, with the best tuning that it has."""

import pandas as pd

from reproduction.catalogue.estimators import TUNING_TITLES
from reproduction.claims.finding import listed
from reproduction.report.summary import Summary, by_estimator, cell, label, least
from reproduction.simulation.aggregate import over_variance

_PREFERRED = ["oracle", "sure", "own", "formula"]


def summarise(table: pd.DataFrame) -> Summary:
    rows = over_variance(table)
    rows = rows.sort_values("tuning", key=lambda own: own.map(_PREFERRED.index), kind="stable")
    rows = rows.drop_duplicates(["estimator", "sigma"]).sort_values("sigma", kind="stable")
    names = [
        f"{label(name)} ({TUNING_TITLES[tuning]})"
        for name, tuning in zip(rows["estimator"], rows["tuning"], strict=True)
    ]
    best = least(rows.assign(name=names), "mse", by=["sigma"])
    winners = [
        f"{name} at σ = {listed(map(cell, own['sigma']))}"
        for name, own in best.groupby("name", sort=False)
    ]
    sentence = f"The least mean MSE is that of {'; and of '.join(winners)}."
    note = f"MSE/σ², as means ± standard errors, of {listed(names)}."
    return Summary(sentence, by_estimator(rows, {"sigma": "σ"}, "mse"), note)
