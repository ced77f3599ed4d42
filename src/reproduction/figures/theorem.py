"""The theorem against simulation: errors beside its bounds, and the frequency of its event."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.figures.curves import legend_below, raw_data
from reproduction.figures.looks import LOOKS
from reproduction.simulation.intervals import share_interval

_SEQUENCES = {"theorem": "the theorem's weights", "monte_carlo": "Monte Carlo weights"}
_SIGNALS = {
    "paper": (r"signals of $8\sigma$", "#000000", "o", 3),
    "strong": (r"signals of $1000\sigma$", "#E69F00", "s", 3),
    "roughest": ("the roughest signal", "#CC79A7", "*", 8),
}
_WEIGHTS = {
    "theorem": "theorem",
    "monte_carlo": "MC at $1 - 1/(3p)$",
    "monte_carlo_95": "MC at 0.95",
    **{name: f"figures: {LOOKS[name].label}" for name in ("lasso", "slope", "slope_mc")},
}
_NORMALISATIONS = {
    "n": ("divided by $n$, as the objective requires", "#000000", -0.19),
    "sqrt_n": (r"divided by $\sqrt{n}$, as on the slides", "#E69F00", 0.19),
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


@styled()
def plot_event(table: pd.DataFrame) -> Figure:
    title = f"How often the theorem's event holds, in {table['draws'].iloc[0]:,} draws"
    figure = new_figure(PAGE, 3.2, title)
    graphs = table.groupby("graph", sort=False)
    panels = figure.subplots(1, len(graphs), sharey=True, squeeze=False)[0]
    for (graph, rows), axes in zip(graphs, panels, strict=True):
        for normalisation, (label, color, shift) in _NORMALISATIONS.items():
            own = rows[rows["normalisation"] == normalisation].set_index("weights")
            held, draws = own.loc[list(_WEIGHTS), ["held", "draws"]].to_numpy().T
            y, (low, high) = np.arange(len(held)) + shift, share_interval(held, draws)
            axes.barh(y, held / draws, 0.34, color=color, label=label)
            axes.hlines(y, low, high, color=GREY, linewidth=0.8)
            for place, share, end in zip(y, held / draws, high, strict=True):
                text = axes.text(end + 0.03, place, f"{share:.3f}", va="center", fontsize=7)
                text.set_bbox({"color": "white", "pad": 0})
        axes.axvline(0.5, color=GREY, lw=0.7, ls=":", zorder=0, label="required: 1/2")
        axes.set(title=graph, xlabel="frequency", xlim=(0, 1.2), xticks=[0, 0.5, 1])
    panels[0].set_yticks(range(len(_WEIGHTS)), list(_WEIGHTS.values()))
    panels[0].invert_yaxis()
    legend_below(panels[0], columns=3)
    return figure
