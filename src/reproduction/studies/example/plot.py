"""One draw: the truth, the data and the fits."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.drawing import SIGNAL_COLORS, draw_signal
from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.catalogue.estimators import ESTIMATORS, TUNING_TITLES
from reproduction.graphs.network import Network
from reproduction.simulation.metrics import METRICS


@styled()
def plot_example(network: Network, signals: pd.DataFrame, table: pd.DataFrame) -> Figure:
    """Curves on a path, images on a grid, and maps on any other graph."""
    title = f"{network.caption}, σ = {table['sigma'].iloc[0]:g}"
    headings = {"truth": r"Truth $\beta^*$", "y": "Data $y$"}
    for fit in table.to_dict("records"):
        metrics = (f"{name.upper()} {fit[name]:#.3g}" for name in METRICS if pd.notna(fit[name]))
        name = f"{ESTIMATORS[fit['estimator']].label}, {TUNING_TITLES[fit['tuning']]}"
        headings[fit["estimator"]] = f"{name}\n{',  '.join(metrics)}"
    if len(network.shape) != 1:  # The raw data jump at every edge, which is the FDR of chance.
        headings["y"] += f"\nevery edge a jump: FDR {table['chance_fdr'].iloc[0]:.3f}"
    plot = _plot_curves if len(network.shape) == 1 else _plot_maps
    return plot(network, signals, headings, title)


def _plot_curves(
    network: Network, signals: pd.DataFrame, headings: dict[str, str], title: str
) -> Figure:
    fits = [name for name in signals if name in ESTIMATORS]
    rows = len(fits) // 2 + 1
    figure = new_figure(PAGE, 0.5 + 1.9 * rows, title, network.credit)
    data, *panels = figure.subplots(rows, 2, sharex=True, sharey=True).flat
    data.plot(signals["y"], ".", color=GREY, label=headings["y"])
    for axes in (data, *panels):
        label = headings["truth"] if axes is data else None
        axes.plot(signals["truth"], color="black", lw=0.7, drawstyle="steps-mid", label=label)
        axes.set(xlabel="node", ylabel="value")
        axes.label_outer()
    data.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, fontsize=9)
    for name, axes in zip(fits, panels, strict=False):
        look = ESTIMATORS[name]
        axes.plot(signals[name], color=look.color, ls=look.linestyle, lw=1.5, drawstyle="steps-mid")
        axes.set_title(headings[name])
    for axes in panels[len(fits) :]:
        axes.remove()
    return figure


def _plot_maps(
    network: Network, signals: pd.DataFrame, headings: dict[str, str], title: str
) -> Figure:
    columns = 2 if len(headings) == 4 else 3
    rows = -(-len(headings) // columns)
    width, height = np.ptp(np.asarray(network.graph.coordinates), axis=0)
    aspect = np.clip(height / max(width, 1e-9), 0.3, 1.5)
    side = min((PAGE - 0.8) / columns, 2.7 / aspect)
    figure = new_figure(
        side * columns + 0.8, 0.45 + rows * (side * aspect + 0.4), title, network.credit
    )
    panels = figure.subplots(rows, columns).ravel()
    # The truth sets the scale. Noise goes well beyond it, as the bar's arrows say.
    shown = signals["truth" if np.ptp(signals["truth"]) else "y"]
    colors = {"cmap": SIGNAL_COLORS, "vmin": shown.min(), "vmax": shown.max()}
    for (name, heading), axes in zip(headings.items(), panels, strict=False):
        drawn = draw_signal(axes, network, signals[name].to_numpy(), **colors)
        axes.set_title(heading)
    for axes in panels[len(headings) :]:
        axes.set_axis_off()
    figure.colorbar(drawn, ax=panels, extend="both", shrink=0.6, aspect=28, label="value")
    return figure
