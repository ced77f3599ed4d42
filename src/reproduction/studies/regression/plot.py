"""The error of each regression against the number of measurements."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import COLUMN, new_figure, styled
from reproduction.figures.curves import curves, legend_below, replicates_note
from reproduction.graphs.network import Network


@styled()
def plot_regression(network: Network, table: pd.DataFrame) -> Figure:
    title = f"{network.caption}, σ = {table['sigma'].iloc[0]:g} ({replicates_note(table)})"
    figure = new_figure(COLUMN, 2.9, title)
    axes = figure.subplots()
    curves(axes, table, "measurements", "mse", markers=True)
    axes.set(xlabel="measurements $m$", xticks=table["measurements"].unique(), yscale="log")
    legend_below(axes, columns=3)
    return figure
