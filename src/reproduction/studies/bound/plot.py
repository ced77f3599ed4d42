"""The errors beside the theorem's bounds."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.figures.curves import legend_below, raw_data

_SEQUENCES = {"theorem": "the theorem's weights", "monte_carlo": "Monte Carlo weights"}
_SIGNALS = {
    "paper": (r"signals of $8\sigma$", "#000000", "o", 3),
    "strong": (r"signals of $1000\sigma$", "#E69F00", "s", 3),
    "roughest": ("the roughest signal", "#CC79A7", "*", 8),
}


@styled()
def plot_bound(table: pd.DataFrame) -> Figure:
    """A column per graph. The simplified bound is so close that it needs a row of ratios."""
    level, count = 1 - 2 * table["delta"].iloc[0], table["replicates"].iloc[0]
    title = f"The {level:.0%} quantile of the error over {count:,} draws, and the bounds on it"
    figure = new_figure(PAGE, 6.4, title)
    graphs = table.groupby("graph", sort=False)
    grid = figure.subplots(
        3, len(graphs), sharex="col", sharey="row", squeeze=False, height_ratios=[3, 3, 2]
    )
    for (graph, rows), (*panels, ratios) in zip(graphs, grid.T, strict=True):
        general, simplified = (rows[rows["bound"] == name] for name in ("general", "simplified"))
        for weights, axes in zip(_SEQUENCES, panels, strict=True):
            _errors_and_bounds(axes, general[general["weights"] == weights])
        _by_signal(ratios, simplified, simplified["quantile"] / simplified["upper"])
        ratios.axhline(1, color=GREY, linewidth=0.9, linestyle="--", zorder=1)
        ratios.set_xscale("symlog", linthresh=1, linscale=0.4)
        ratios.xaxis.set_major_formatter("{x:g}")
        ratios.set_xlim(-0.2, 1.4 * rows["sparsity"].max())
        ratios.set_xlabel(r"true jumps $\|D^\top\beta^*\|_0$")
        panels[0].set_title(graph)
    for axes, label in zip(grid[:2, 0], _SEQUENCES.values(), strict=True):
        axes.set_ylabel(label + "\n" + r"$\|\hat\beta - \beta^*\|_n^2 \,/\, \sigma^2$")
    grid[2, 0].set_ylabel("the theorem's weights\nerror / simplified bound")
    legend_below(grid[0, 0], columns=2)
    return figure


def _errors_and_bounds(axes: Axes, rows: pd.DataFrame) -> None:
    """Both ends of the bracket on the bound. The upper one does not depend on the amplitude."""
    _by_signal(axes, rows, rows["quantile"])
    raw_data(axes, [0, rows["sparsity"].max()], 1)
    for signal in ("paper", "strong"):
        (label, color, *_), own = _SIGNALS[signal], rows[rows["signal"] == signal]
        label = f"bound for {label}, at least"
        axes.plot(own["sparsity"], own["lower"], color=color, ls="--", lw=0.9, label=label)
    label = "either bound, at most"
    axes.plot(own["sparsity"], own["upper"], color="#56B4E9", ls=":", lw=1.5, label=label)
    axes.set_yscale("log")


def _by_signal(axes: Axes, rows: pd.DataFrame, values: pd.Series) -> None:
    for signal, (label, color, marker, size) in _SIGNALS.items():
        own = rows["signal"] == signal
        x, style = rows["sparsity"][own], marker + ("-" if own.sum() > 1 else "")
        axes.plot(x, values[own], style, color=color, markersize=size, label=f"error on {label}")
