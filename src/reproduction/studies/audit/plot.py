"""The metrics under the stated method, and under each departure of the authors' notebook."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.figures.curves import by_estimator, interval, legend_below

_DEPARTURES = {
    "none": "the stated method",
    "weights_times_n": r"weights $\times\, n$",
    "node_rho": r"$\rho$ over nodes",
    "threshold": "support by threshold",
}
_PANELS = [
    ("jumps", "mse", "MSE"),
    ("jumps", "fdr", "FDR"),
    ("jumps", "tdr", "TDR"),
    ("constant", "fdr", "FDR, constant truth"),
]


@styled()
def plot_audit(table: pd.DataFrame) -> Figure:
    graphs = table.groupby("graph", sort=False)
    title = "The released notebook's departures, one at a time (means, with 95% intervals)"
    figure = new_figure(PAGE, 0.7 + 1.55 * len(graphs), title)
    grid = figure.subplots(len(graphs), len(_PANELS), sharey=True, squeeze=False)
    for (graph, rows), panels in zip(graphs, grid, strict=True):
        for (signal, metric, heading), axes in zip(_PANELS, panels, strict=True):
            for i, (estimator, own) in enumerate(by_estimator(rows[rows["signal"] == signal])):
                own = own.set_index("departure").loc[list(_DEPARTURES)]
                look, y = ESTIMATORS[estimator], np.arange(len(own)) + 0.3 * i - 0.15
                axes.hlines(y, *interval(own, metric), color=look.color, linewidth=0.9)
                axes.plot(own[metric], y, look.marker, color=look.color, label=look.label)
            axes.axhline(0.5, color=GREY, linewidth=0.5, linestyle=":")
            axes.set(xlabel=heading, xlim=(0, None) if metric == "mse" else (-0.05, 1.05))
        panels[0].set_ylabel(graph, fontweight="bold")
    grid[0, 0].set_yticks(range(len(_DEPARTURES)), list(_DEPARTURES.values()))
    grid[0, 0].invert_yaxis()
    legend_below(grid[0, 0], columns=2)
    return figure
