"""The errors beside the theorem's bounds."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.figures.curves import jumps_axis, legend_below, raw_data

_SIGNALS = {
    "paper": (r"signals of $8\sigma$", "#000000", "o", 3),
    "strong": (r"signals of $1000\sigma$", "#E69F00", "s", 3),
    "burst": ("alternating bursts", "#56B4E9", "^", 4),
    "roughest": ("the roughest signal", "#CC79A7", "*", 8),
}
_RATIOS = {
    ("general", "theorem"): "error / bound\nthe theorem's weights",
    ("general", "monte_carlo"): "error / bound\nMonte Carlo weights",
    ("simplified", "theorem"): "error / simplified bound\nthe theorem's weights",
}


@styled()
def plot_bound(table: pd.DataFrame) -> Figure:
    """A column per graph. Each signal has a bound of its own, so each error is shown over that."""
    level, count = 1 - 2 * table["delta"].iloc[0], table["replicates"].iloc[0]
    title = f"The {level:.0%} quantile of the error over {count:,} draws, against its bound"
    figure = new_figure(PAGE, 6.8, title)
    graphs = table.groupby("graph", sort=False)
    grid = figure.subplots(4, len(graphs), sharex="col", sharey="row", squeeze=False)
    for (graph, rows), (sizes, *panels) in zip(graphs, grid.T, strict=True):
        cases = dict(list(rows.groupby(["bound", "weights"])))
        own = cases["general", "theorem"]
        _by_signal(sizes, own, own["lower"], own["upper"])
        raw_data(sizes, [0, rows["sparsity"].max()], 1)
        sizes.set(title=graph, yscale="log")
        for case, axes in zip(_RATIOS, panels, strict=True):
            own = cases[case]
            _by_signal(axes, own, own["quantile"] / own["lower"], own["quantile"] / own["upper"])
            axes.axhline(1, color=GREY, linewidth=0.9, linestyle="--", zorder=1)
            axes.set_yscale("log" if case[0] == "general" else "linear")
        jumps_axis(panels[-1], rows["sparsity"].max())
    labels = ["bound / $\\sigma^2$\nthe theorem's weights", *_RATIOS.values()]
    for axes, label in zip(grid[:, 0], labels, strict=True):
        axes.set_ylabel(label)
    grid[0, 0].plot([], [], color=GREY, linewidth=0.9, linestyle="--", label="error = bound")
    legend_below(grid[0, 0], columns=3)
    return figure


def _by_signal(axes: Axes, rows: pd.DataFrame, marked: pd.Series, other_end: pd.Series) -> None:
    """A marker for the lower end of the bracket on the bound, and a whisker to its upper end."""
    for signal, (label, color, marker, size) in _SIGNALS.items():
        own = rows["signal"] == signal
        x = rows["sparsity"][own]
        axes.vlines(x, marked[own], other_end[own], color=color, linewidth=0.6)
        axes.plot(x, marked[own], marker, color=color, markersize=size, label=label)
