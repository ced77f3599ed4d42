"""What the scale α does: to the error, and to the trade between true and false discoveries."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.figures.curves import (
    by_estimator,
    chance,
    curves,
    interval,
    legend_below,
    line,
    log_axis,
    replicates_note,
)
from reproduction.graphs.network import Network


@styled()
def plot_tuning(network: Network, table: pd.DataFrame, weights: pd.DataFrame) -> Figure:
    title = f"{network.caption}, σ = {table['sigma'].iloc[0]:g} ({replicates_note(table)})"
    figure = new_figure(PAGE, 3.2, title)
    errors, rates = figure.subplots(1, 2)
    curves(errors, table, "alpha", "mse", markers=True)
    log_axis(errors, table["alpha"], most=7)
    errors.set_xlabel(r"scale of the weights $\alpha$")
    rho = weights["rho"].iloc[0]
    formula = rf"the formula's $\alpha = \rho = {rho:.3g}$"
    errors.axvline(rho, color="black", linewidth=0.9, linestyle=":", label=formula)
    errors.set_ylim(bottom=0)
    for estimator, rows in by_estimator(table):
        # A constant fit has FDR = 0 by convention alone, which is no point of the trade-off.
        found = rows[rows["constant"] == 0]
        color = ESTIMATORS[estimator].color
        line(rates, estimator, found["fdr"], found["tdr"], markers=True)
        rates.hlines(found["tdr"], *interval(found, "fdr"), color=color, alpha=0.35, lw=0.7)
        rates.vlines(found["fdr"], *interval(found, "tdr"), color=color, alpha=0.35, lw=0.7)
        best = rows.loc[rows["mse"].idxmin()]
        for axes, x, y in ((errors, "alpha", "mse"), (rates, "fdr", "tdr")):
            axes.scatter(best[x], best[y], s=70, facecolor="none", edgecolor=color, zorder=3)
    chance(rates, [table["chance_fdr"].iloc[0]] * 2, [0, 1])
    errors.scatter([], [], s=70, facecolor="none", edgecolor=GREY, label="least MSE")
    rates.set(xlabel="FDR", ylabel="TDR", xlim=(0, 1), ylim=(-0.02, 1.05))
    legend_below(errors, rates, columns=3)
    return figure
