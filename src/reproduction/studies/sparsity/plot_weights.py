"""The weight sequences of the three estimators."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import COLUMN, new_figure, styled
from reproduction.figures.curves import legend_below, line
from reproduction.graphs.network import Network


@styled()
def plot_weights(network: Network, weights: pd.DataFrame, sigma: float) -> Figure:
    """Draw the formula weights at σ, from a table of ρ and of each sequence at σ = ρ = 1."""
    rho = weights["rho"].iloc[0]
    figure = new_figure(COLUMN, 2.9, f"{network.caption}, σ = {sigma:g}, ρ = {rho:.3g}")
    axes = figure.subplots()
    for estimator in weights.columns.drop("rho"):
        line(axes, estimator, range(1, len(weights) + 1), sigma * rho * weights[estimator])
    axes.set(xlabel="rank $j$", ylabel=r"weight $\lambda_j$", ylim=(0, None))
    legend_below(axes, columns=2)
    return figure
