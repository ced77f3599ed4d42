"""A large graph is studied on a few connected pieces, since noise and risk are means over nodes."""

import numpy as np
from scipy import sparse

from graph_slope.graph import Graph
from graph_slope.typing import Bools, Integers

PIECES, PILOT = 64, 24_000  # so many pieces, with so many nodes in all


def is_large(seen: Bools) -> bool:
    return bool(seen.sum() > 2 * PILOT)


def pieces(graph: Graph, seen: Bools, keys: Integers) -> tuple[Graph, Bools]:
    """The graph of the nodes nearest to some observed ones, drawn at random, and those nodes."""
    from scipy.sparse.csgraph import dijkstra  # slow to import

    n, edges = graph.n_nodes, graph.edges
    centres = np.argpartition(np.where(seen, keys, n), PIECES)[:PIECES]
    adjacency = sparse.csr_array((np.ones(len(edges)), edges.T), shape=(n, n))
    hops = dijkstra(adjacency, False, centres, min_only=True)
    inside = np.zeros(n, bool)
    inside[np.argpartition(hops.clip(max=n) * n + keys, PILOT)[:PILOT]] = True
    within, c = inside[edges[:, 0]] & inside[edges[:, 1]], graph.weights
    places = np.cumsum(inside) - 1
    return Graph(places[edges[within]], range(PILOT), None if c is None else c[within]), inside
