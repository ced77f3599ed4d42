"""Random draws that follow the nodes, so that renumbering the nodes changes no result."""

import numpy as np
from numpy.typing import NDArray

from graph_slope.graph import Graph
from graph_slope.typing import Floats, Integers

Hashes = NDArray[np.uint64]


def node_keys(graph: Graph, y: Floats, a: Floats) -> Integers:
    """Each node's place in an order that depends on the data and the graph, but not on the units.

    Nodes with equal data are told apart by their neighbours' data, then by those neighbours'
    neighbours, and so on (colour refinement). Nodes that stay alike are as good as interchangeable.
    """
    seen = a > 0
    values = np.where(seen, y, np.inf)
    if seen.any() and y[seen].mean() < np.median(y[seen]):  # so that y and −y have one order
        values[seen] *= -1
    colours = _mix(_mix(_ranks(values)) + _ranks(a))
    tails, heads = graph.edges.T
    bonds = _ranks(np.ones(1) if graph.weights is None else graph.weights.astype(np.float32))
    before = 0
    # A long run of equal values would take a round for each of its nodes.
    for _ in range(2 * graph.n_nodes.bit_length()):
        distinct = 1 + int(np.count_nonzero(np.diff(np.sort(colours))))
        if distinct in (before, graph.n_nodes):
            break
        refined = colours.copy()
        np.add.at(refined, tails, _mix(colours[heads] + bonds))
        np.add.at(refined, heads, _mix(colours[tails] + bonds))
        colours, before = _mix(refined), distinct
    keys = np.empty(graph.n_nodes, np.int64)
    keys[np.argsort(colours)] = np.arange(graph.n_nodes)
    return keys


def uniform(keys: Integers, stream: int) -> Floats:
    """A draw from (0, 1) for each node. Different streams are independent."""
    return np.random.default_rng(stream).random(len(keys))[keys]


def _ranks(values: NDArray[np.floating]) -> Hashes:
    if not values.size or values.min() == values.max():
        return np.ones(values.size, np.uint64)
    return np.unique(values, return_inverse=True)[1].astype(np.uint64) + np.uint64(1)


def _mix(x: Hashes) -> Hashes:
    """The finaliser of SplitMix64."""
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))
