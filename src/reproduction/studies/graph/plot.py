"""A graph itself."""

import numpy as np
from matplotlib.figure import Figure

from graph_slope.plotting.drawing import draw_edges, draw_nodes, thinned
from graph_slope.plotting.style import COLUMN, new_figure, styled
from reproduction.graphs.network import Network


@styled()
def plot_graph(network: Network, size: int | None = None) -> Figure:
    """Draw the graph. Given the `size` of its cliques, colour the edges that run between them."""
    figure = new_figure(COLUMN, COLUMN + 0.3, network.caption, network.credit)
    axes = figure.subplots()
    points, edges = np.asarray(network.graph.coordinates), network.graph.edges
    cliques = edges // (size or len(points))
    between = cliques[:, 0] != cliques[:, 1]
    draw_edges(axes, points, thinned(points, edges[~between]), color="#999999", linewidth=0.5)
    draw_edges(axes, points, edges[between], color="#E69F00", linewidth=1.0)
    draw_nodes(axes, points, c="black", s=min(16, 1500 / len(points)))
    return figure
