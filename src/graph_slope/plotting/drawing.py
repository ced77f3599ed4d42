"""A graph's edges and nodes, and a signal on them."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap

from graph_slope.plotting.layout import Layout
from graph_slope.typing import Floats, Integers

# Plasma, short of the pale yellow that vanishes on white paper.
SIGNAL_COLORS = ListedColormap(colormaps["plasma"](np.linspace(0, 0.87, 256)))

_DENSE = 1000  # nodes or edges: more are drawn as pixels, which keeps a PDF quick to open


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


def draw_signal(axes: Axes, layout: Layout, signal: Floats, **colors: Any) -> ScalarMappable:
    """An image on a grid, and coloured nodes on any other graph."""
    if len(layout.shape) == 2:
        axes.set_axis_off()
        return axes.imshow(signal.reshape(layout.shape), interpolation="none", **colors)
    points = np.asarray(layout.graph.coordinates)
    draw_edges(axes, points, layout.graph.edges, color="#aaaaaa", linewidth=0.25)
    return draw_nodes(axes, points, c=signal, s=min(40, 250 / np.sqrt(len(points))), **colors)
