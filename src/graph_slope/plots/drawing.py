"""A graph itself, and a signal on it."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from graph_slope.arrays import Floats, Integers
from graph_slope.experiments.network import Network
from graph_slope.plots.style import COLUMN, new_figure, styled

# Plasma, short of the pale yellow that vanishes on white paper.
SIGNAL_COLORS = ListedColormap(colormaps["plasma"](np.linspace(0, 0.87, 256)))

_DENSE = 1000  # nodes or edges: more are drawn as pixels, which keeps a PDF quick to open


@styled()
def plot_graph(network: Network, clique: int | None = None) -> Figure:
    """Draw the graph. Given the size of its cliques, colour the edges that run between them."""
    figure = new_figure(COLUMN, COLUMN + 0.3, network.caption, network.credit)
    axes = figure.subplots()
    points, edges = np.asarray(network.graph.coordinates), network.graph.edges
    cliques = edges // (clique or len(points))
    between = cliques[:, 0] != cliques[:, 1]
    draw_edges(axes, points, edges[~between], color="#999999", linewidth=0.5)
    draw_edges(axes, points, edges[between], color="#E69F00", linewidth=1.0)
    draw_nodes(axes, points, c="black", s=min(16, 1500 / len(points)))
    return figure


def draw_edges(axes: Axes, points: Floats, edges: Integers, **style: Any) -> None:
    # One line, broken by NaNs, draws many times faster than a line for each edge.
    segments = np.full((len(edges), 3, 2), np.nan)
    segments[:, :2] = points[edges]
    axes.plot(*segments.reshape(-1, 2).T, zorder=1, rasterized=len(edges) > _DENSE, **style)


def draw_nodes(axes: Axes, points: Floats, **style: Any) -> ScalarMappable:
    axes.set_aspect("equal")
    axes.margins(0.03)
    axes.set_axis_off()
    x, y = points.T
    return axes.scatter(x, y, linewidths=0, zorder=2, rasterized=len(points) > _DENSE, **style)


def draw_signal(axes: Axes, network: Network, signal: Floats, **colors: Any) -> ScalarMappable:
    """An image on a grid, and coloured nodes on any other graph."""
    if len(network.shape) == 2:
        axes.set_axis_off()
        return axes.imshow(signal.reshape(network.shape), interpolation="none", **colors)
    points = np.asarray(network.graph.coordinates)
    draw_edges(axes, points, network.graph.edges, color="#aaaaaa", linewidth=0.25)
    return draw_nodes(axes, points, c=signal, s=min(40, 250 / np.sqrt(len(points))), **colors)
