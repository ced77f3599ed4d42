"""A graph's edges and nodes, a signal on them, and its boundaries."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap

from graph_slope.plotting.layout import Layout
from graph_slope.typing import Bools, Floats, Integers

MISSING = "#cccccc"
# Plasma, short of the pale yellow that vanishes on white paper.
SIGNAL_COLORS = ListedColormap(colormaps["plasma"](np.linspace(0, 0.87, 256))).with_extremes(
    bad=MISSING
)
BOUNDARY = "#3df5e2"  # Plasma has no such colour.

_DENSE = 1000  # nodes or edges: more are drawn as pixels, which keeps a PDF quick to open
_TANGLE = 3000  # Edges as long as so many widths of the picture cover it several times over.


def draw_edges(axes: Axes, points: Floats, edges: Integers, **style: Any) -> None:
    # One line, broken by NaNs, draws many times faster than a line for each edge.
    segments = np.full((len(edges), 3, 2), np.nan)
    segments[:, :2] = points[edges]
    axes.plot(*segments.reshape(-1, 2).T, zorder=1, rasterized=len(edges) > _DENSE, **style)


def thinned(points: Floats, edges: Integers) -> Integers:
    """The edges to draw as a background: all of them, or of a dense tangle a random sample."""
    length, width = _lengths(points[edges]).sum(), np.ptp(points, axis=0).max()
    if length <= _TANGLE * width:
        return edges
    return edges[np.random.default_rng(0).random(len(edges)) < _TANGLE * width / length]


def draw_nodes(axes: Axes, points: Floats, **style: Any) -> ScalarMappable:
    _as_map(axes)
    x, y = points.T
    return axes.scatter(x, y, linewidths=0, zorder=2, rasterized=len(points) > _DENSE, **style)


def draw_signal(axes: Axes, layout: Layout, signal: Floats, **colors: Any) -> ScalarMappable:
    """An image on a grid, the shapes of a map, and coloured nodes on any other graph.

    On a grid, `signal` may have a column for each of red, green, blue and opacity, from 0 to 1.
    """
    graph = layout.graph
    if len(layout.shape) == 2:
        axes.set_axis_off()
        image = signal.reshape(*layout.shape, *signal.shape[1:])
        return axes.imshow(image, interpolation="none", **colors)
    if graph.geometry is not None and graph.geometry.kind:
        from graph_slope.plotting.shapes import draw_shapes  # needs shapely

        drawn = draw_shapes(axes, graph.geometry, signal, rasterized=len(signal) > _DENSE, **colors)
        _as_map(axes)
        return drawn
    points = np.asarray(graph.coordinates)
    draw_edges(axes, points, thinned(points, graph.edges), color="#aaaaaa", linewidth=0.25)
    placed = slice(None) if graph.geometry is None else graph.geometry.present
    size = min(40, 250 / np.sqrt(len(points)))
    return draw_nodes(axes, points[placed], c=signal[placed], s=size, plotnonfinite=True, **colors)


def draw_boundaries(axes: Axes, layout: Layout, found: Bools) -> None:
    """Mark the edges that are `found`: the borders of areas or pixels, junctions, or the edges."""
    graph, edges = layout.graph, layout.graph.edges[found]
    width = float(np.clip(25 / np.sqrt(graph.n_nodes), 0.4, 1.4))
    points = np.asarray(graph.coordinates)
    lines: Any = points[edges]
    # A mark runs under the dots at its ends, unless it is so short that they would hide it.
    short = len(edges) and np.median(_lengths(lines)) < np.ptp(points, axis=0).max() / 50
    if len(layout.shape) == 2:
        pixels = np.stack(np.divmod(edges, layout.shape[1])[::-1], axis=-1)
        middles, across = pixels.mean(axis=1), np.diff(pixels, axis=1)[:, 0, ::-1] / 2
        lines = np.stack([middles - across, middles + across], axis=1)
    elif graph.geometry is not None and graph.geometry.kind:
        from graph_slope.geometry.shapes import Kind  # needs shapely
        from graph_slope.plotting.shapes import border_lines, junctions

        if graph.geometry.kind is Kind.LINES:
            style: dict[str, Any] = {"c": BOUNDARY, "edgecolors": "black", "linewidths": 0.4}
            x, y = junctions(graph.geometry, edges).T
            axes.scatter(x, y, s=20 * width, zorder=3, **style)
            return
        lines = border_lines(graph.geometry, edges)
    for color, factor in (("black", 1.8), (BOUNDARY, 1.0)):
        style = {"colors": color, "linewidths": factor * width, "capstyle": "round"}
        marks = LineCollection(
            lines, zorder=3 if short else 1.5, rasterized=len(edges) > _DENSE, **style
        )
        axes.add_collection(marks, autolim=False)


def _lengths(segments: Floats) -> Floats:
    return np.hypot(*(segments[:, 1] - segments[:, 0]).T)


def _as_map(axes: Axes) -> None:
    axes.set_aspect("equal")
    axes.margins(0.03)
    axes.set_axis_off()
