"""ρ against n, a panel for each family of graphs."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from graph_slope.plotting.style import PAGE, new_figure, styled
from reproduction.figures.curves import legend_below

_STATED = {
    "grid": r": $\rho \lesssim \log n$",
    "hypercube": r": $\rho \leq 1$",
    "complete": r": $\rho \lesssim 1/n$",
    "star": r": $\rho \leq 1$",
}


@styled()
def plot_rho(table: pd.DataFrame) -> Figure:
    figure = new_figure(PAGE, 4.2, "The inverse scaling factor and its bounds")
    grid = figure.subplots(2, 3)
    for (family, rows), axes in zip(table.groupby("family", sort=False), grid.flat, strict=True):
        n = rows["n"]
        axes.loglog(n, rows["rho"], color="#000000", marker="o", label=r"$\rho$, exact")
        axes.loglog(n, rows["stated"], color="#E69F00", ls="--", label="the slides' rate or bound")
        fiedler = r"$\sqrt{2}$ / Fiedler value"
        axes.loglog(n, rows["fiedler_bound"], color="#56B4E9", ls=":", lw=1.8, label=fiedler)
        axes.set_title(family + _STATED.get(family, ""))
        axes.xaxis.set_minor_formatter(NullFormatter())
        if rows["fiedler_bound"].max() < 10 * rows["rho"].min():  # No decade to label.
            axes.set(yscale="linear", ylim=(0, None))
    for axes in grid[-1]:
        axes.set_xlabel("nodes $n$")
    for axes in grid[:, 0]:
        axes.set_ylabel(r"$\rho$")
    legend_below(grid[0, 0], columns=3)
    return figure
