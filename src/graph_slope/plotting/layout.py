"""Where to draw the nodes of a graph that came from a user."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from graph_slope.earth import in_metres
from graph_slope.graph import Graph
from graph_slope.typing import Bools, Floats

_SPRINGS = 400  # nodes, up to which a spring layout is quick
_PIVOTS = 30


@dataclass(frozen=True)
class Layout:
    """A graph, with what a figure needs to know beyond its edges.

    Attributes:
        graph: always has coordinates.
        description: a few words for captions, such as the date of a map.
        credit: whom a figure must credit for the data.
        shape: the sides of a path or grid, which is drawn as a curve or an image; otherwise ().
        arbitrary: whether the coordinates were made up, and so are no map.
    """

    graph: Graph
    description: str
    credit: str = ""
    shape: tuple[int, ...] = ()
    arbitrary: bool = False

    @property
    def caption(self) -> str:
        sizes = f"n = {self.graph.n_nodes:,}, p = {self.graph.n_edges:,}"
        return f"{self.description}, {sizes}" if self.description else sizes

    @property
    def caveat(self) -> str:
        return " (the positions are a mere layout, not a map)" if self.arbitrary else ""


def lay_out(graph: Graph, description: str) -> Layout:
    """A map if the graph places its nodes; else a curve, an image or a mere layout."""
    if graph.geometry is not None:
        centres, present = graph.geometry.centres, graph.geometry.present
        graph = replace(graph, coordinates=np.where(present[:, None], centres, centres[present][0]))
    shape: tuple[int, ...] = ()
    arbitrary = False
    if (points := graph.coordinates) is not None:
        points = in_metres(points, graph.geographic)
    elif shape := _grid_shape(graph):
        points = grid_points(shape)
    else:
        points = _made_up_points(graph)
        arbitrary = True
    flat = replace(graph, coordinates=points, geographic=False)
    return Layout(flat, description, shape=shape, arbitrary=arbitrary)


def grid_points(shape: Sequence[int]) -> Floats:
    """The last axis runs right and the one before it down, as in an image. Others recede."""
    indices = np.indices(shape).reshape(len(shape), -1).T
    directions = [(0.37**k, 0.23**k) for k in range(len(shape) - 2, 0, -1)] + [(0, -1), (1, 0)]
    return indices @ np.array(directions[-len(shape) :], float)


def _grid_shape(graph: Graph) -> tuple[int, ...]:
    """The sides of paths or an image whose nodes are numbered in order; otherwise ()."""
    n = graph.n_nodes
    if all(np.bincount(ends).max(initial=0) <= 1 for ends in graph.edges.T):
        return (n,)
    width = int(np.diff(graph.edges).max())
    shape = (n // width, width)
    same = n % width == 0 and np.array_equal(
        np.unique(graph.edges, axis=0), Graph.grid(shape).edges
    )
    return shape if same else ()


def _made_up_points(graph: Graph) -> Floats:
    """The largest component in the unit square, and the others in rows below it."""
    rng, component = np.random.default_rng(0), graph.components()
    main = component == np.bincount(component).argmax()
    points = np.zeros((graph.n_nodes, 2))
    points[main] = _by_distances(graph, main, rng)
    others = np.flatnonzero(~main)[np.argsort(component[~main], kind="stable")]
    per_row = max(30, int(2 * np.sqrt(len(others))))
    row, column = np.divmod(np.arange(len(others)), per_row)
    points[others] = np.column_stack([column, -2 - row]) / per_row
    # Nodes at the same distances from every pivot would hide each other.
    points += rng.normal(0, 0.1 / np.sqrt(graph.n_nodes), points.shape)
    if main.sum() <= _SPRINGS:  # Nothing would hold the other components near.
        points[main] = _by_springs(graph, main, points)
    return points


def _by_springs(graph: Graph, main: Bools, start: Floats) -> Floats:
    import networkx as nx  # slow to import

    network = nx.empty_graph(np.flatnonzero(main).tolist())
    network.add_edges_from(graph.edges[main[graph.edges[:, 0]]].tolist())
    placed = nx.spring_layout(network, pos={node: start[node] for node in network}, seed=0)
    return _in_unit_square(np.array(list(placed.values())))


def _by_distances(graph: Graph, main: Bools, rng: np.random.Generator) -> Floats:
    """Pivot MDS (Brandes and Pich) of one component."""
    from scipy.sparse.csgraph import dijkstra  # slow to import

    pivots = rng.permutation(np.flatnonzero(main))[:_PIVOTS]
    squares = dijkstra(abs(graph.laplacian), indices=pivots, unweighted=True)[:, main].T ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    return _in_unit_square(squares @ np.linalg.eigh(squares.T @ squares)[1][:, [-1, -2]])


def _in_unit_square(points: Floats) -> Floats:
    return (points - points.min(axis=0)) / np.ptp(points, axis=0).max()
