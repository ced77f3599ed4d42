"""A large graph is studied on a few connected pieces, since noise and risk are means over nodes."""

import numpy as np
from scipy import sparse

from graph_slope.graph import Graph
from graph_slope.solvers.choosing import adjacency
from graph_slope.typing import Bools, Integers

PIECES, PILOT = 64, 24_000  # so many pieces, with so many nodes in all


def is_large(seen: Bools) -> bool:
    return bool(seen.sum() > 2 * PILOT)


def pieces(graph: Graph, seen: Bools, keys: Integers) -> tuple[Graph, Bools]:
    """The graph of the nodes nearest to some observed ones, drawn at random, and those nodes."""
    n, (starts, targets, *_) = graph.n_nodes, adjacency(graph)
    neighbours = sparse.csr_array((np.ones(len(targets), bool), targets, starts), shape=(n, n))
    by_key = np.empty(n, np.int64)
    by_key[keys] = np.arange(n)
    centres = by_key[seen[by_key]][: 2 * PILOT]
    inside, layer, room = np.zeros(n, bool), centres[:0], PILOT
    while room:
        layer = np.unique(neighbours[layer].indices)
        layer = layer[~inside[layer]]
        if not layer.size:  # At the start, and whenever the pieces have filled their components.
            layer = centres[~inside[centres]][:PIECES]
        layer = by_key[np.sort(keys[layer])[:room]]
        inside[layer], room = True, room - len(layer)
    edges, c = graph.edges, graph.weights
    within, places = inside[edges[:, 0]] & inside[edges[:, 1]], np.cumsum(inside) - 1
    return Graph(places[edges[within]], range(PILOT), None if c is None else c[within]), inside
