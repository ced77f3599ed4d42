"""The frequency of the theorem's event."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.catalogue.estimators import ESTIMATORS, IN_PAPER
from reproduction.figures.curves import legend_below
from reproduction.simulation.intervals import share_interval

_SAMPLED = {"monte_carlo": "Monte Carlo at $1 - 1/(3p)$", "monte_carlo_95": "Monte Carlo at 0.95"}
# Each normalisation's label, colour and weights.
_GROUPS = {
    "sqrt_n": (
        r"divided by $\sqrt{n}$, as on the slides",
        "#E69F00",
        {
            "theorem": "the theorem's, as written",
            "theorem_euclidean": r"the theorem's, Euclidean $\rho$",
            **_SAMPLED,
        },
    ),
    "n": (
        "divided by $n$, as the objective requires",
        "#000000",
        {
            "theorem": "the theorem's",
            **_SAMPLED,
            **{name: f"figures: {ESTIMATORS[name].label}" for name in IN_PAPER},
        },
    ),
}


@styled()
def plot_event(table: pd.DataFrame) -> Figure:
    title = f"How often the theorem's event holds, in {table['draws'].iloc[0]:,} draws"
    figure = new_figure(PAGE, 3.4, title)
    graphs = table.groupby("graph", sort=False)
    panels = figure.subplots(1, len(graphs), sharey=True, squeeze=False)[0]
    ticks: dict[float, str] = {}
    for (graph, rows), axes in zip(graphs, panels, strict=True):
        first = 0.0
        for normalisation, (label, color, weights) in _GROUPS.items():
            own = rows[rows["normalisation"] == normalisation].set_index("weights")
            held, draws = own.loc[list(weights), ["held", "draws"]].to_numpy().T
            y, (low, high) = first + np.arange(len(held)), share_interval(held, draws)
            axes.barh(y, held / draws, 0.6, color=color, label=label)
            axes.hlines(y, low, high, color=GREY, linewidth=0.8)
            for place, share, end in zip(y, held / draws, high, strict=True):
                text = axes.text(end + 0.03, place, f"{share:.3f}", va="center", fontsize=7)
                text.set_bbox({"color": "white", "pad": 0})
            ticks |= dict(zip(y, weights.values(), strict=True))
            first = y[-1] + 1.6
        axes.axvline(0.5, color=GREY, lw=0.7, ls=":", zorder=0, label="required: 1/2")
        axes.set(title=graph, xlabel="frequency", xlim=(0, 1.25), xticks=[0, 0.5, 1])
    panels[0].set_yticks(list(ticks), list(ticks.values()))
    panels[0].set_ylabel("weights")
    panels[0].invert_yaxis()
    legend_below(panels[0], columns=3)
    return figure
