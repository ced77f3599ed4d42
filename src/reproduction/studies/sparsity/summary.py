"""The weights at a few ranks, and the metrics over ranges of the number of jumps."""

import numpy as np
import pandas as pd

from reproduction.catalogue.estimators import IN_PAPER
from reproduction.claims.finding import listed, span
from reproduction.report.summary import Summary, by_estimator, cell, each, label, readable
from reproduction.simulation.calibration import SEQUENCES


def summarise_weights(weights: pd.DataFrame) -> Summary:
    relative = weights[list(SEQUENCES)] / weights["lasso"].iloc[0]
    means = [f"{cell(relative[name].mean())} for {label(name)}" for name in SEQUENCES[1:]]
    sentence = (
        f"Here ρ = {cell(weights['rho'].iloc[0])}. As a share of Graph-Lasso's weight, the mean"
        f" weight is {listed(means)}."
    )
    ranks = np.unique(np.linspace(1, len(weights), 5).round().astype(int))
    rows = relative.iloc[ranks - 1].assign(rank=ranks)
    shown = readable(rows, {"rank": "rank"} | {name: label(name) for name in SEQUENCES})
    return Summary(sentence, shown, "Each weight over Graph-Lasso's.")


def summarise(table: pd.DataFrame, metric: str) -> Summary:
    rows = table[table["estimator"].isin(IN_PAPER)]
    rows = rows[rows["sparsity"] > 0]
    if rows.empty:
        return Summary("No signal of this run has a jump.", pd.DataFrame())
    values = rows[metric] / (rows["sigma"] ** 2 if metric == "mse" else 1)
    rows = rows.assign(total=values * rows["replicates"], digits=np.log10(rows["sparsity"]) // 1)
    pooled = rows.groupby(["digits", "estimator"], as_index=False).agg(
        total=("total", "sum"), fits=("replicates", "sum"), s=("sparsity", span)
    )
    pooled["mean"] = pooled["total"] / pooled["fits"]
    unit = "σ²" if metric == "mse" else ""
    ends = (pooled[pooled["s"] == s] for s in dict.fromkeys(pooled["s"].iloc[[0, -1]]))
    sentence = " ".join(
        f"For s = {own['s'].iloc[0]}, the {metric.upper()} is {listed(each(own, 'mean', unit))}."
        for own in ends
    )
    note = f"The mean {metric.upper()}{'/σ²' * bool(unit)} over the signals with so many jumps."
    return Summary(sentence, by_estimator(pooled, {"s": "true jumps s"}, "mean"), note)
