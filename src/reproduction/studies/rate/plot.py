"""The error for each jump, as the jumps multiply and as the graph grows."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from graph_slope.plotting.style import PAGE, new_figure, styled
from reproduction.figures.curves import curves, legend_below, log_axis


@styled()
def plot_rate(table: pd.DataFrame) -> Figure:
    title = "The error for each jump, with matched constants (means, with 95% bands)"
    figure = new_figure(PAGE, 4.9, title)
    families = table.groupby("family", sort=False)
    grid = figure.subplots(2, len(families), sharey="col", squeeze=False)
    for (family, rows), (top, bottom) in zip(families, grid.T, strict=True):
        rows = rows.assign(rate=_stated_rates(rows))
        largest = rows[rows["p"] == rows["p"].max()]
        densest = rows[rows["sparsity"] == rows.groupby("p")["sparsity"].transform("max")]
        _panel(top, largest, "sparsity")
        _panel(bottom, densest, "p")
        top.set(title=f"{family}, $p$ = {rows['p'].max():,}", xlabel="true jumps $s$")
        bottom.set(title=rf"{family}, $s \approx p/4$", xlabel="edges $p$")
        top.set_ylim(0, 1.08 * rows["error"].max())
    for axes in grid[:, 0]:
        axes.set_ylabel(r"$\|\hat\beta - \beta^*\|^2 \,/\, (\sigma^2 \rho^2 s)$")
    legend_below(grid[0, 0], columns=3)
    return figure


def _stated_rates(rows: pd.DataFrame) -> pd.Series:
    """Each estimator's logarithm, times the one constant that fits both best."""
    p, estimator = rows["p"], rows["estimator"]
    logarithms = np.log(p.where(estimator == "lasso", 2 * np.e * p / rows["sparsity"]))
    rates = pd.Series(logarithms).where(estimator.isin(["lasso", "slope"]))
    return pd.Series(rates * np.exp(np.log(rows["error"] / rates).mean()))


def _panel(axes: Axes, rows: pd.DataFrame, x: str) -> None:
    curves(axes, rows, x, "error", markers=True)
    for name, label in (("lasso", r"$c\,\log p$ and $c\,\log(2ep/s)$"), ("slope", None)):
        own = rows[rows["estimator"] == name]
        axes.plot(own[x], own["rate"], color="#dddddd", linewidth=5, zorder=0.5, label=label)
    log_axis(axes, rows[x], most=5)
    axes.set_ylabel("")
