"""The weight sequences of the three estimators."""

import numpy as np
from matplotlib.figure import Figure

from graph_slope.experiments.calibration import Calibration
from graph_slope.experiments.network import Network
from graph_slope.plots.curves import legend_below, line
from graph_slope.plots.style import COLUMN, new_figure, styled


@styled()
def plot_weights(network: Network, calibration: Calibration, sigma: float) -> Figure:
    title = f"{network.caption}, σ = {sigma:g}, ρ = {calibration.rho:.3g}"
    figure = new_figure(COLUMN, 2.9, title)
    axes = figure.subplots()
    ranks = np.arange(1, network.graph.n_edges + 1)
    for estimator in calibration.shapes:
        lambdas = calibration.lambdas(estimator, sigma, calibration.rho)
        line(axes, estimator, ranks, np.broadcast_to(lambdas, ranks.shape))
    axes.set(xlabel="rank $j$", ylabel=r"weight $\lambda_j$", ylim=(0, None))
    legend_below(axes, columns=2)
    return figure
