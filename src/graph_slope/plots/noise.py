"""The three metrics against the noise level, a row for each tuning."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.experiments.metrics import METRICS
from graph_slope.experiments.network import Network
from graph_slope.plots.curves import curves, legend_below, log_axis, raw_data, replicates_note
from graph_slope.plots.style import PAGE, TUNING_TITLES, new_figure, styled


@styled()
def plot_noise(network: Network, table: pd.DataFrame) -> Figure:
    baseline = table["estimator"] == "laplacian"
    tunings = [name for name in TUNING_TITLES if name in set(table["tuning"][~baseline])]
    title = f"{network.caption}: {replicates_note(table)}"
    figure = new_figure(PAGE, 0.7 + 1.9 * len(tunings), title)
    grid = figure.subplots(len(tunings), len(METRICS), sharey="col", squeeze=False)
    sigmas = table["sigma"].unique()
    for tuning, row in zip(tunings, grid, strict=True):
        for metric, axes in zip(METRICS, row, strict=True):
            curves(
                axes, table[(table["tuning"] == tuning) | baseline], "sigma", metric, markers=True
            )
            log_axis(axes, sigmas)
            axes.set(
                xlabel=r"noise level $\sigma$", title=f"{metric.upper()}, {TUNING_TITLES[tuning]}"
            )
        raw_data(row[0], sigmas, sigmas)
        row[0].set_yscale("log")
    for curve in grid[0, 0].lines:
        curve.set_label(str(curve.get_label()).replace("smoothing", "(oracle)"))
    legend_below(grid[0, 0], columns=5)
    return figure
