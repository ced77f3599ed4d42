"""A metric against the true number of jumps."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import COLUMN, new_figure, styled
from reproduction.catalogue.estimators import IN_PAPER
from reproduction.figures.curves import (
    by_estimator,
    chance,
    curves,
    jumps_axis,
    legend_below,
    line,
    log_errors,
    raw_data,
)
from reproduction.graphs.network import Network

_LEAST = 100  # replicates behind each point of a curve
_COARSEST = 20  # points: a run with few replicates pools fewer, and keeps about so many


@styled()
def plot_sparsity(network: Network, table: pd.DataFrame, metric: str) -> Figure:
    sigma = table["sigma"].iloc[0]
    figure = new_figure(
        COLUMN, 3.6 if metric == "mse" else 2.9, f"{network.caption}, σ = {sigma:g}"
    )
    table = table[table["estimator"].isin(IN_PAPER)]
    pools = []
    for estimator, rows in by_estimator(table):
        least = min(_LEAST, rows["replicates"][rows["sparsity"] > 0].sum() // _COARSEST)
        pools.append(pool(rows, metric, least).assign(estimator=estimator))
    pooled = pd.concat(pools, ignore_index=True)
    if metric == "mse":
        _plot_errors(figure, pooled, sigma)
    elif metric == "fdr":
        curves(figure.subplots(), pooled, "sparsity", metric)
        ends = np.array([0, table["sparsity"].max()])
        chance(figure.axes[0], ends, 1 - ends / network.graph.n_edges)
    else:  # A constant truth has TDR 0 by convention alone.
        curves(figure.subplots(), pooled[pooled["sparsity"] > 0], "sparsity", metric)
    note = " (rare values pooled)" if len(pooled) < len(table) else ""
    figure.axes[-1].set_xlabel(r"true jumps $s = \|D^\top\beta^*\|_0$" + note)
    legend_below(figure.axes[0], columns=2)
    return figure


def _plot_errors(figure: Figure, pooled: pd.DataFrame, sigma: float) -> None:
    """Logarithmic axes show the sparse signals but squeeze the estimators, so ratios go below."""
    errors, ratios = figure.subplots(2, sharex=True, height_ratios=[5, 2])
    curves(errors, pooled, "sparsity", "mse")
    raw_data(errors, [0, pooled["sparsity"].max()], sigma**2)
    log_errors(errors)
    lasso = pooled["mse"][pooled["estimator"] == "lasso"].to_numpy()
    for estimator, rows in by_estimator(pooled):
        line(ratios, estimator, rows["sparsity"], rows["mse"] / lasso)
    ratios.set_ylabel("ratio to\nGraph-Lasso")
    jumps_axis(ratios, max(pooled["sparsity"].max(), 1))


def pool(rows: pd.DataFrame, metric: str, least: int) -> pd.DataFrame:
    """Merge neighbouring sparsities until each point rests on `least` replicates.

    Some sparsities occur once or twice, and would bury the curves under spikes. Constant signals
    stay apart, because their TDR is 0 by convention.
    """
    sparsity, counts = rows["sparsity"].to_numpy(), rows["replicates"].to_numpy()
    starts, held = [0], 0
    for i, remaining in enumerate(np.cumsum(counts[::-1])[::-1]):
        if i and (sparsity[i - 1] == 0 or min(held, remaining) >= least):
            starts.append(i)
            held = 0
        held += counts[i]
    total = np.add.reduceat(counts, starts)
    means, errors = rows[metric].to_numpy(), rows[f"{metric}_se"].fillna(0).to_numpy()
    mean = np.add.reduceat(counts * means, starts) / total
    between = counts * (means - np.repeat(mean, np.diff([*starts, len(rows)]))) ** 2
    squares = np.add.reduceat(between + counts * (counts - 1) * errors**2, starts)
    return pd.DataFrame(
        {
            "sparsity": np.add.reduceat(counts * sparsity, starts) / total,
            "replicates": total,
            metric: mean,
            f"{metric}_se": np.sqrt(squares / np.where(total > 1, total * (total - 1), np.nan)),
        }
    )
