"""The duality gap against the iteration, a panel for each graph."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.style import PAGE, new_figure, styled
from reproduction.figures.curves import legend_below

_SOLVERS = {
    "forward_backward": ("forward-backward", "#56B4E9", ":"),
    "fista": ("FISTA, as in the paper", "#E69F00", "--"),
    "default": ("the default solver", "#000000", "-"),
}


@styled()
def plot_convergence(table: pd.DataFrame) -> Figure:
    figure = new_figure(PAGE, 2.7, "Graph-Slope with formula weights, on one infection")
    graphs = table.groupby("graph", sort=False)
    panels = figure.subplots(1, len(graphs), sharex=True, sharey=True, squeeze=False)[0]
    for (graph, rows), axes in zip(graphs, panels, strict=True):
        for solver, (label, color, linestyle) in _SOLVERS.items():
            own = rows[rows["solver"] == solver]
            axes.loglog(own["iteration"], own["gap"], color=color, ls=linestyle, label=label)
        axes.set(title=f"{graph}, σ = {rows['sigma'].iloc[0]:g}", xlabel="iteration")
    panels[0].set_ylabel("relative duality gap")
    legend_below(panels[0], columns=3)
    return figure
