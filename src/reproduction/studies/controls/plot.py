"""Each metric by band of sparsity, with a marker for each estimator and control."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import PAGE, new_figure, styled
from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.figures.curves import by_estimator, interval, legend_below, log_errors
from reproduction.graphs.network import Network
from reproduction.simulation.aggregate import over_variance
from reproduction.simulation.bands import BANDS
from reproduction.simulation.metrics import METRICS


@styled()
def plot_controls(network: Network, table: pd.DataFrame) -> Figure:
    title = f"{network.caption}: formula weights and controls (means, with 95% intervals)"
    figure = new_figure(PAGE, 2.8, title)
    panels = figure.subplots(1, len(METRICS))
    estimators = list(by_estimator(over_variance(table)))
    for axes, metric in zip(panels, METRICS, strict=True):
        for shift, (name, rows) in zip(
            np.linspace(-0.3, 0.3, len(estimators)), estimators, strict=True
        ):
            look, x = ESTIMATORS[name], shift + rows["band"].map(list(BANDS).index)
            axes.vlines(x, *interval(rows, metric), color=look.color, linewidth=0.9)
            axes.plot(x, rows[metric], look.marker, color=look.color, ms=4.5, label=look.label)
        axes.axvspan(0.5, 1.5, color="#f2f2f2", zorder=0)
        axes.set_xticks(range(len(BANDS)), BANDS, fontsize=7)
        axes.set(xlabel="true jumps $s$", xlim=(-0.5, len(BANDS) - 0.5))
        if metric == "mse":
            axes.set_ylabel(r"MSE / $\sigma^2$")
            log_errors(axes)
        else:
            axes.set(ylabel=metric.upper(), ylim=(-0.03, 1.03))
    legend_below(panels[0], columns=5)
    return figure
