"""The three metrics against the noise level, a row for each tuning."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from graph_slope.plotting.style import PAGE, new_figure, styled
from reproduction.catalogue.estimators import TUNING_TITLES
from reproduction.figures.curves import curves, legend_below, log_axis, raw_data, replicates_note
from reproduction.graphs.network import Network


@styled()
def plot_noise(network: Network, table: pd.DataFrame) -> Figure:
    """MSE spans decades, which hides the gaps between estimators, so MSE/σ² stands beside it."""
    baseline = table["estimator"] == "laplacian"
    tunings = [name for name in TUNING_TITLES if name in set(table["tuning"][~baseline])]
    title = f"{network.caption} ({replicates_note(table)})"
    figure = new_figure(PAGE, 0.6 + 1.8 * len(tunings), title)
    grid = figure.subplots(len(tunings), 4, sharex=True, squeeze=False)
    sigmas = table["sigma"].unique()
    for tuning, (mse, relative, fdr, tdr) in zip(tunings, grid, strict=True):
        rows = table[(table["tuning"] == tuning) | baseline]
        scaled = rows.copy()
        scaled[["mse", "mse_se"]] = rows[["mse", "mse_se"]].div(rows["sigma"] ** 2, axis=0)
        for axes, shown, metric, heading in (
            (mse, rows, "mse", "MSE"),
            (relative, scaled, "mse", r"MSE / $\sigma^2$"),
            (fdr, rows, "fdr", "FDR"),
            (tdr, rows, "tdr", "TDR"),
        ):
            curves(axes, shown, "sigma", metric, markers=True)
            axes.set(ylabel="", title=heading)
        for axes, raw in ((mse, sigmas**2), (relative, 1)):
            raw_data(axes, sigmas, raw)
            axes.set_yscale("log")
        relative.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
        relative.yaxis.set_major_formatter("{x:g}")
        relative.yaxis.set_minor_formatter(NullFormatter())
        mse.set_ylabel(TUNING_TITLES[tuning], fontweight="bold")
    for axes in grid[-1]:
        log_axis(axes, sigmas, most=4)
        axes.set_xlabel(r"noise level $\sigma$")
    for curve in grid[0, 0].lines:
        curve.set_label(str(curve.get_label()).replace("smoothing", "(oracle-tuned)"))
    legend_below(grid[0, 0], columns=5)
    return figure
