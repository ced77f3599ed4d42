"""The graphs that a config can name. A family's options are its function's arguments."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from graph_slope.earth import in_metres
from graph_slope.graph import Graph
from graph_slope.plotting.layout import grid_points
from graph_slope.typing import Floats
from reproduction.graphs.network import Network, both_ways


def caveman(cliques: int, size: int, rewiring: float, seed: int) -> Network:
    """Cliques, some of whose edges are moved to join other cliques. Each sits on its own circle."""
    import networkx as nx  # slow to import

    edges = list(nx.relaxed_caveman_graph(cliques, size, rewiring, seed=seed).edges)
    centres = _circle(cliques, turn=0.5) * max(2.2, 0.5 * cliques)
    points = (centres[:, None] + _circle(size, turn=0.25)).reshape(-1, 2)
    return _network(edges, points, "relaxed caveman graph")


def path(nodes: int) -> Network:
    return replace(grid([nodes]), description="path")


def grid(shape: Sequence[int]) -> Network:
    points = grid_points(shape)
    network = _network(Graph.grid(shape).edges, points, "×".join(map(str, shape)) + " grid")
    return replace(network, shape=tuple(shape))


def ring(nodes: int) -> Network:
    first = np.arange(nodes)
    return _network(np.column_stack([first, np.roll(first, -1)]), _circle(nodes), "ring")


def complete(nodes: int) -> Network:
    return _network(np.transpose(np.triu_indices(nodes, 1)), _circle(nodes), "complete graph")


def star(nodes: int) -> Network:
    edges = [(0, leaf) for leaf in range(1, nodes)]
    return _network(edges, np.vstack([[0, 0], _circle(nodes - 1)]), "star")


def hypercube(dimension: int) -> Network:
    shape = (2,) * dimension
    # With sides of equal length, several corners can fall on one point.
    sides = _circle(2 * dimension)[:dimension] * 1.1 ** np.arange(dimension)[:, None]
    points = np.indices(shape, float).reshape(dimension, -1).T @ sides
    return _network(Graph.grid(shape).edges, points, f"hypercube of dimension {dimension}")


def minnesota() -> Network:
    from pygsp.graphs import Minnesota  # slow to import

    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # SciPy's, to PyGSP
        roads = Minnesota()
    points = in_metres(roads.coords)
    network = _network(Graph.from_adjacency(roads.W).edges, points, "Minnesota's roads")
    return replace(network, credit="Road data: MatlabBGL (D. Gleich), through PyGSP")


FAMILIES: dict[str, Callable[..., Network]] = {
    family.__name__: family
    for family in (caveman, path, grid, ring, complete, star, hypercube, minnesota)
}


def _network(edges: ArrayLike, points: Floats, description: str) -> Network:
    graph = Graph.from_edges(edges, len(points), coordinates=points)
    return Network(graph, description, arcs=both_ways(graph))


def _circle(count: int, turn: float = 0.0) -> Floats:
    angles = 2 * np.pi * (np.arange(count) + turn) / count
    return np.column_stack([np.cos(angles), np.sin(angles)])
