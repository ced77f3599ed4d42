"""FDR and TDR against the noise level, for fits and for tests."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.figures.curves import chance, curves, legend_below, log_axis, replicates_note
from reproduction.graphs.network import Network


@styled()
def plot_boundaries(network: Network, table: pd.DataFrame) -> Figure:
    title = f"{network.caption} ({replicates_note(table)})"
    figure = new_figure(PAGE, 3.2, title)
    false_rates, true_rates = figure.subplots(1, 2, sharex=True)
    chances, level = table.groupby("sigma")["chance_fdr"].first(), table["level"].iloc[0]
    for axes, metric in ((false_rates, "fdr"), (true_rates, "tdr")):
        curves(axes, table, "sigma", metric, markers=True)
        log_axis(axes, chances.index, most=7)
        axes.set_xlabel(r"noise level $\sigma$, for jumps of 1")
    chance(false_rates, chances.index, chances)
    false_rates.axhline(level, color=GREY, lw=0.9, ls=":", label=f"nominal FDR, {level:g}")
    false_rates.set_title("Reported edges that are false")
    true_rates.set_title("True boundaries that are reported")
    legend_below(false_rates, columns=4)
    return figure
