"""Fits and their refits along the path: the height of the jumps, and the error."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.figures.curves import (
    band,
    by_estimator,
    legend_below,
    line,
    log_axis,
    log_errors,
    raw_data,
    replicates_note,
)
from reproduction.graphs.network import Network


@styled()
def plot_debiasing(network: Network, table: pd.DataFrame) -> Figure:
    sigma = table["sigma"].iloc[0]
    title = f"{network.caption}, σ = {sigma:g} ({replicates_note(table)})"
    figure = new_figure(PAGE, 3.1, title)
    heights, errors = figure.subplots(1, 2)
    for axes, metric, label in (
        (heights, "height", "estimated over true jump height"),
        (errors, "mse", "MSE"),
    ):
        for estimator, rows in by_estimator(table):
            for suffix in ("", "_refit"):
                line(axes, estimator, rows["alpha"], rows[metric + suffix], markers=True)
                band(axes, estimator, rows, "alpha", metric + suffix)
            refit = axes.lines[-1]
            refit.set(
                label=f"{refit.get_label()}, refitted", markerfacecolor="white", markersize=4.5
            )
        log_axis(axes, table["alpha"], most=7)
        axes.set(xlabel=r"scale of the weights $\alpha$", ylabel=label)
    heights.axhline(1, color=GREY, linewidth=0.7, zorder=1.5)
    heights.set_ylim(bottom=0)
    raw_data(errors, table["alpha"].unique(), sigma**2)
    log_errors(errors)
    legend_below(errors, columns=3)
    return figure
