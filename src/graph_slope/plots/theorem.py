"""The theorem against simulation: errors beside its bounds, and the frequency of its event."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graph_slope.experiments.intervals import share_interval
from graph_slope.plots.curves import legend_below, raw_data
from graph_slope.plots.style import GREY, LOOKS, PAGE, new_figure, styled

_SEQUENCES = {"theorem": ("theorem", "#000000", "o"), "monte_carlo": ("MC", "#E69F00", "s")}
_SIGNALS = {"paper": r"signals of $8\sigma$", "strong": r"signals of $1000\sigma$"}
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
    """A column per graph, and a row per amplitude. A bound is a band: the proven bracket on it."""
    level, count = 1 - 2 * table["delta"].iloc[0], table["replicates"].iloc[0]
    title = f"The {level:.0%} quantile of the error over {count:,} draws, and the bounds on it"
    figure = new_figure(PAGE, 5.0, title)
    graphs = table.groupby("graph", sort=False)
    grid = figure.subplots(2, len(graphs), sharex="col", sharey=True, squeeze=False)
    for (graph, rows), column in zip(graphs, grid.T, strict=True):
        for signal, axes in zip(_SIGNALS, column, strict=True):
            for (bound, weights), own in rows.groupby(["bound", "weights"]):
                name, color, marker = _SEQUENCES[weights]
                curve, rough = (own[own["signal"] == kind] for kind in (signal, "roughest"))
                x = curve["sparsity"]
                if bound == "general":
                    label = f"error, {name} weights"
                    axes.plot(x, curve["quantile"], color=color, marker=marker, label=label)
                    if signal == "strong":
                        axes.scatter(rough["sparsity"], rough["quantile"], 45, color, "*", zorder=3)
                    label = f"bound, {name} weights"
                else:
                    color, label = "#56B4E9", "simplified bound, theorem weights"
                axes.fill_between(x, curve["lower"], curve["upper"], color=color, alpha=0.25, lw=0)
                axes.plot(x, curve["upper"], color=color, linestyle="--", lw=0.9, label=label)
            raw_data(axes, [0, rows["sparsity"].max()], 1)
            axes.set_xscale("symlog", linthresh=1, linscale=0.4)
            axes.xaxis.set_major_formatter("{x:g}")
            axes.set(yscale="log", xlim=(-0.2, 1.4 * rows["sparsity"].max()))
        column[0].set_title(graph)
        column[1].set_xlabel(r"true jumps $\|D^\top\beta^*\|_0$")
    for axes, label in zip(grid[:, 0], _SIGNALS.values(), strict=True):
        axes.set_ylabel(label + "\n" + r"$\|\hat\beta - \beta^*\|_n^2 \,/\, \sigma^2$")
    grid[0, 0].scatter([], [], 45, GREY, "*", label="error, roughest signal")
    legend_below(grid[0, 0], columns=4)
    return figure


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
                axes.text(end + 0.02, place, f"{share:.3f}", va="center", fontsize=7)
        axes.axvline(0.5, color=GREY, lw=0.7, ls=":", zorder=0, label="required: 1/2")
        axes.set(title=graph, xlabel="frequency", xlim=(0, 1.2), xticks=[0, 0.5, 1])
    panels[0].set_yticks(range(len(_WEIGHTS)), list(_WEIGHTS.values()))
    panels[0].invert_yaxis()
    legend_below(panels[0], columns=3)
    return figure
