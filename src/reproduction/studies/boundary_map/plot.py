"""A map of the true boundaries, and one for each method."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.drawing import draw_edges, thinned
from graph_slope.plotting.style import PAGE, new_figure, styled
from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.graphs.network import Network

_COLORS = {"true": "#000000", "missed": "#999999", "false": "#D55E00", "found": "#0072B2"}


@styled()
def plot_boundary_map(network: Network, edges: pd.DataFrame, table: pd.DataFrame) -> Figure:
    points, ends = np.asarray(network.graph.coordinates), network.graph.edges
    width, height = np.ptp(points, axis=0)
    aspect = np.clip(height / max(width, 1e-9), 0.3, 1.1)
    sigma, level = table[["sigma", "level"]].iloc[0]
    title = f"{network.caption}, σ = {sigma:g}, nominal FDR = {level:g}"
    figure = new_figure(PAGE, 1.3 + PAGE * aspect, title, network.credit)
    panels, truth = figure.subplots(2, 2).ravel(), edges["truth"].to_numpy()

    maps = {f"Truth\n{truth.sum():,} boundary edges": {"true": truth}}
    for row in table.to_dict("records"):
        reported = edges[row["estimator"]].to_numpy()
        heading = f"{ESTIMATORS[row['estimator']].label}\n{row['reported']:,} edges:"
        maps[f"{heading} FDR {row['fdr']:.2f}, TDR {row['tdr']:.2f}"] = {
            "missed": truth & ~reported,
            "false": reported & ~truth,
            "found": reported & truth,
        }
    for axes, (heading, layers) in zip(panels, maps.items(), strict=True):
        draw_edges(axes, points, thinned(points, ends), color="#dddddd", linewidth=0.3)
        for kind, shown in layers.items():
            style = {"color": _COLORS[kind], "linewidth": 1.0, "solid_capstyle": "round"}
            draw_edges(axes, points, ends[shown], label=kind, **style)
        axes.set(title=heading, aspect="equal")
        axes.margins(0.01)
        axes.set_axis_off()
    # On the left, clear of the map's credit.
    figure.legend(*panels[1].get_legend_handles_labels(), loc="outside lower left", ncols=3)
    return figure
