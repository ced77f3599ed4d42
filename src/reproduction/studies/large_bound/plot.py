"""The error, its bound and the errors of the trivial fits, on one axis."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.figures.curves import legend_below


@styled()
def plot_large_bound(table: pd.DataFrame) -> Figure:
    first, look, y = table.iloc[0], ESTIMATORS["slope"], np.arange(len(table))
    title = f"The oracle inequality on a {first['grid']}, with δ = {first['delta']:g}"
    figure = new_figure(PAGE, 2.0, title)
    axes = figure.subplots()
    label = f"{look.label}: {1 - 2 * first['delta']:.0%} quantile of {first['replicates']} draws"
    axes.plot(table["quantile"], y, look.marker, color=look.color, markersize=5, label=label)
    widths = table["upper"] - table["lower"]
    axes.barh(y, widths, 0.3, table["lower"], color="#56B4E9", ec="#56B4E9", label="the bound")
    axes.axvline(1, color=GREY, linewidth=0.7, label=r"raw data, $\sigma^2$")
    axes.plot(table["flat"], y, "x", color="black", markersize=5, label="the best constant")
    axes.set_yticks(y, [f"{row.signal}, {row.sparsity} jumps" for row in table.itertuples()])
    axes.set(xscale="log", xlabel=r"MSE / $\sigma^2$", ylim=(len(y) - 0.5, -0.5))
    axes.xaxis.set_major_formatter("{x:g}")
    legend_below(axes, columns=4)
    return figure
