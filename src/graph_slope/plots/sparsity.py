"""A metric against the true number of jumps."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.experiments.network import Network
from graph_slope.plots.curves import by_estimator, curves, legend_below, raw_data
from graph_slope.plots.style import COLUMN, LOOKS, new_figure, styled

_FEW = 10  # replicates: a mean of fewer is drawn as a lone point


@styled()
def plot_sparsity(network: Network, table: pd.DataFrame, metric: str) -> Figure:
    sigma = table["sigma"].iloc[0]
    figure = new_figure(COLUMN, 2.9, f"{network.caption}, σ = {sigma:g}")
    axes = figure.subplots()
    rare = table["replicates"] < min(_FEW, table["replicates"].median())
    curves(axes, table[~rare], "sparsity", metric)
    for estimator, rows in by_estimator(table[rare]):
        look = LOOKS[estimator]
        axes.scatter(
            rows["sparsity"], rows[metric], s=4, c=look.color, marker=look.marker, alpha=0.5, lw=0
        )
    if metric == "mse":
        raw_data(axes, [0, table["sparsity"].max()], sigma)
    if metric == "fdr":
        axes.autoscale(axis="y")  # The formula weights keep it far below 1.
    axes.set_xlabel(r"true jumps $\|D^\top\beta^*\|_0$")
    legend_below(axes, columns=2)
    return figure
