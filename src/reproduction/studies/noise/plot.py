"""The three metrics against the noise level, a row for each tuning."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import PAGE, new_figure, styled
from reproduction.figures.curves import (
    chance,
    curves,
    legend_below,
    log_axis,
    log_errors,
    raw_data,
    replicates_note,
)
from reproduction.graphs.network import Network
from reproduction.simulation.aggregate import over_variance
from reproduction.simulation.metrics import METRICS

_ROWS = {
    "formula weights": ["formula"],
    "oracle-tuned": ["oracle"],
    "tuned from the data": ["sure", "own"],
}


@styled()
def plot_noise(network: Network, table: pd.DataFrame) -> Figure:
    """The MSE is over σ², since it would span decades and hide the gaps between estimators."""
    scaled = over_variance(table)
    shown = {name: scaled[scaled["tuning"].isin(tunings)] for name, tunings in _ROWS.items()}
    shown = {name: rows for name, rows in shown.items() if len(rows)}
    title = f"{network.caption} ({replicates_note(table)})"
    figure = new_figure(PAGE, 0.8 + 1.7 * len(shown), title)
    grid = figure.subplots(len(shown), 3, sharex=True, squeeze=False)
    chances = table.groupby("sigma")["chance_fdr"].first()
    for (name, rows), panels in zip(shown.items(), grid, strict=True):
        for axes, metric in zip(panels, METRICS, strict=True):
            curves(axes, rows, "sigma", metric, markers=True)
        errors, false_rates, _ = panels
        raw_data(errors, chances.index, 1)
        log_errors(errors)
        errors.set_ylabel(name + "\n" + r"MSE / $\sigma^2$")
        chance(false_rates, chances.index, chances)
    for axes in grid[-1]:
        log_axis(axes, chances.index, most=4)
        axes.set_xlabel(r"noise level $\sigma$")
    legend_below(*grid.flat, columns=3)
    return figure
