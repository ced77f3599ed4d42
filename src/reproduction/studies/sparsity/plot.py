"""A metric against the true number of jumps."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import COLUMN, new_figure, styled
from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.figures.curves import (
    by_estimator,
    chance,
    curves,
    jumps_axis,
    legend_below,
    log_errors,
    raw_data,
)
from reproduction.graphs.network import Network

_LEAST = 100  # replicates behind each point of a curve
_COARSEST = 20  # points: a run with few replicates pools fewer, and keeps about so many


@styled()
def plot_sparsity(network: Network, table: pd.DataFrame, metric: str) -> Figure:
    sigma = table["sigma"].iloc[0]
    figure = new_figure(COLUMN, 2.9, f"{network.caption}, σ = {sigma:g}")
    axes = figure.subplots()
    table = table[[ESTIMATORS[name].in_paper for name in table["estimator"]]]
    if metric == "tdr":  # A constant truth has TDR 0 by convention alone.
        table = table[table["sparsity"] > 0]
    pools = []
    for estimator, rows in by_estimator(table):
        least = min(_LEAST, rows["replicates"][rows["sparsity"] > 0].sum() // _COARSEST)
        pools.append(pool(rows, metric, least).assign(estimator=estimator))
    if pools:
        curves(axes, pd.concat(pools), "sparsity", metric)
    ends = np.array([0, table["sparsity"].max()])
    if metric == "mse":
        raw_data(axes, ends, sigma**2)
        jumps_axis(axes, max(ends[1], 1))
        log_errors(axes)
    elif metric == "fdr":
        chance(axes, ends, 1 - ends / network.graph.n_edges)
    note = " (rare values pooled)" if sum(map(len, pools)) < len(table) else ""
    axes.set_xlabel(r"true jumps $s = \|D^\top\beta^*\|_0$" + note)
    legend_below(axes, columns=2)
    return figure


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
