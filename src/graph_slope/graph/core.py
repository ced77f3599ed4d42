"""The graph: its edges, and the difference operator Dᵀ that they define."""

from __future__ import annotations

import math
import operator
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from graph_slope.geometry.extra import require_geo
from graph_slope.geometry.points import NEIGHBOURS, near_pairs
from graph_slope.graph import guarantees, places, series, sources
from graph_slope.graph.edges import ParallelEdges, as_pairs, as_sides, tidy
from graph_slope.typing import Bools, Floats, Indices, Integers

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

    from graph_slope.geometry.shapes import Geometry


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """An immutable, undirected graph on the nodes 0, …, n − 1. Build it with a `from_` method.

    Attributes:
        edges: (p, 2) node positions, the smaller first. Every per-edge array is in this order.
        labels: the name of each node, or `range(n)` where the nodes have only their positions.
        weights: the edge weights c, or None where all are 1.
        coordinates: (n, 2) positions to draw the nodes at, or None.
        shape: the sides of a grid; otherwise ().
        geographic: whether the coordinates are longitudes and latitudes; None if nothing says.
        geometry: the nodes' shapes, if they came from a map; otherwise None.
    """

    edges: Integers
    labels: Sequence[Hashable]
    weights: Floats | None = None
    coordinates: Floats | None = None
    shape: tuple[int, ...] = ()
    geographic: bool | None = None
    geometry: Geometry | None = None

    def __post_init__(self) -> None:
        labels = guarantees.valid_labels(self.labels)
        shape = as_sides(self.shape)
        edges = guarantees.valid_edges(self.edges, len(labels), shape)
        if self.geometry is not None and len(self.geometry.shapes) != len(labels):
            raise ValueError(f"{len(labels)} nodes need as many shapes: give geometry=None")
        vars(self).update(
            edges=edges,
            labels=labels,
            weights=guarantees.valid_weights(self.weights, len(edges)),
            coordinates=guarantees.valid_coordinates(self.coordinates, len(labels)),
            shape=shape,
        )

    @classmethod
    def from_edges(
        cls,
        edges: ArrayLike,
        n_nodes: int | None = None,
        *,
        parallel_edges: ParallelEdges = "merge",
        weights: ArrayLike | None = None,
        labels: Iterable[Hashable] | None = None,
        coordinates: ArrayLike | None = None,
    ) -> Graph:
        """Build a graph from a (p, 2) array of node positions, keeping their order.

        Loops are dropped. Repeated or reversed edges count once, with the mean of their
        weights, unless `parallel_edges` is "keep".
        """
        pairs = as_pairs(edges)
        names = labels if labels is None or isinstance(labels, range) else tuple(labels)
        if n_nodes is None:
            n_nodes = int(pairs.max(initial=-1)) + 1 if names is None else len(names)
        if names is not None and len(names) != n_nodes:
            raise ValueError(f"{n_nodes} nodes need {n_nodes} distinct labels")
        pairs, c = tidy(pairs, operator.index(n_nodes), weights, parallel_edges)
        points: Any = coordinates  # The constructor converts them.
        return cls(pairs, names or range(n_nodes), c, points)

    @classmethod
    def from_networkx(
        cls, graph: nx.Graph, *, weight: str | None = None, parallel_edges: ParallelEdges = "merge"
    ) -> Graph:
        """Convert any networkx graph, taking edge weights from the attribute `weight`, if named.

        Nodes keep networkx's order, except that the nodes 0, …, n − 1 are their own positions
        in whatever order they were inserted.
        """
        edges, labels, weights = sources.networkx_parts(graph, weight)
        points = places.node_positions(graph, labels)
        return cls.from_edges(
            edges, parallel_edges=parallel_edges, weights=weights, labels=labels, coordinates=points
        )

    @classmethod
    def from_frame(
        cls,
        frame: pd.DataFrame,
        *,
        ends: tuple[Hashable, Hashable] | None = None,
        weight: Hashable | None = None,
        parallel_edges: ParallelEdges = "merge",
    ) -> Graph:
        """Convert a table with a row for each edge, taking edge weights from the column `weight`.

        The node ids are in the columns `ends`: by default those with usual names, such as source
        and target, or the only two besides the weights. Nodes come in order of appearance, except
        that the nodes 0, …, n − 1 are their own positions.
        """
        edges, labels, weights = sources.frame_parts(places.with_index_ends(frame), ends, weight)
        return cls.from_edges(edges, parallel_edges=parallel_edges, weights=weights, labels=labels)

    @classmethod
    def from_adjacency(cls, adjacency: Any, *, weighted: bool = False) -> Graph:
        """Join i and j where a square matrix, sparse or dense, is non-zero at (i, j) or (j, i).

        The entries become edge weights if `weighted`. A DataFrame's index labels the nodes.
        """
        edges, labels, weights = sources.adjacency_parts(adjacency, weighted=weighted)
        return cls.from_edges(edges, weights=weights, labels=labels)

    @classmethod
    def from_points(
        cls, points: ArrayLike, *, neighbours: int = NEIGHBOURS, geographic: bool | None = None
    ) -> Graph:
        """Join each point to those at the nearest `neighbours` other places, and to any that tie.

        `points` has a row for each point; a DataFrame's index labels them. If `geographic`, they
        are longitudes and latitudes, and distances are measured on the globe. That is the default
        for columns called lon and lat; other points lie in a plane, or a space of any dimension.
        """
        array, labels, in_degrees = places.point_parts(points)
        geographic = in_degrees if geographic is None else geographic
        edges = near_pairs(array, neighbours, geographic=bool(geographic))
        coordinates = array[:, :2] if array.shape[1] > 1 else None
        names = labels or range(len(array))
        return cls(edges, names, coordinates=coordinates, geographic=bool(geographic))

    @classmethod
    def from_geometry(
        cls, frame: Any, *, neighbours: int = NEIGHBOURS, tolerance: float | None = None
    ) -> Graph:
        """Make a node of each row of a GeoDataFrame or GeoSeries, labelled by its index.

        Polygons are joined where they touch, lines where one has a vertex on the other, and points
        as by `from_points`. Gaps up to `tolerance`, in the map's units, count as touching; by
        default, only rounding errors do. A row without a geometry has no neighbour.
        """
        require_geo()
        from graph_slope.geometry.shapes import Geometry

        if not places.is_geometry(frame):
            raise TypeError(f"expected a GeoDataFrame or a GeoSeries, not {type(frame).__name__}")
        labels, geometry = places.row_labels(frame), Geometry.of(frame.geometry, tolerance)
        return cls(
            geometry.pairs(neighbours),
            labels,
            coordinates=geometry.centres if geometry.present.all() else None,
            geographic=geometry.geographic,
            geometry=geometry,
        )

    @classmethod
    def from_groups(cls, groups: ArrayLike, *, order: ArrayLike | None = None) -> Graph:
        """Join each row of a table to the next of its group, as along chromosomes.

        `groups` names each row's group, by one column or several; its index labels the nodes.
        Rows follow one another as they stand, or by `order`, such as a column of positions.
        """
        edges, labels = series.series_parts(groups, order)
        return cls.from_edges(edges, labels=labels)

    @classmethod
    def grid(cls, shape: Sequence[int]) -> Graph:
        """The grid of an image or volume, with nodes in the order of `array.ravel()`."""
        sides = as_sides(shape)
        return cls(guarantees.frozen_grid(sides), range(math.prod(sides)), shape=sides)

    @property
    def n_nodes(self) -> int:
        return len(self.labels)

    @property
    def n_edges(self) -> int:
        return len(self.edges)

    @property
    def ends(self) -> tuple[Indices, Indices]:
        """Copies of the two columns of `edges`, as the kernels take them."""
        low, high = self._ends
        return low.copy(), high.copy()

    @cached_property
    def _ends(self) -> tuple[Indices, Indices]:
        return self.edges[:, 0].astype(np.uint32), self.edges[:, 1].astype(np.uint32)

    @property
    def weights_or_ones(self) -> Floats:
        """The edge weights c, written out even where all are 1."""
        return np.ones(self.n_edges) if self.weights is None else self.weights

    @property
    def incidence(self) -> sparse.csr_array:
        """Dᵀ, unweighted and p × n, with +1 at an edge's smaller node and −1 at its larger."""
        p = self.n_edges
        entries = (np.tile([1.0, -1.0], p), self.edges.flatten(), np.arange(0, 2 * p + 1, 2))
        return sparse.csr_array(entries, shape=(p, self.n_nodes))

    @property
    def laplacian(self) -> sparse.csr_array:
        """L = DDᵀ, unweighted."""
        incidence = self.incidence
        return (incidence.T @ incidence).tocsr()

    @cached_property
    def n_components(self) -> int:
        return int(self.components().max()) + 1

    def differences(self, beta: Floats) -> Floats:
        """Dᵀβ, for one signal or for a column per signal."""
        return beta[self.edges[:, 0]] - beta[self.edges[:, 1]]

    def components(self, joined: Bools | None = None) -> Integers:
        """Label each node with its connected component, using only the `joined` edges."""
        from scipy.sparse.csgraph import connected_components  # slow to import

        ends = self.edges if joined is None else self.edges[joined]
        adjacency = sparse.coo_array((np.ones(len(ends)), ends.T), shape=(self.n_nodes,) * 2)
        return connected_components(adjacency, directed=False)[1].astype(np.int64)

    def __reduce__(self) -> tuple[Any, ...]:
        # Copies pass through the constructor, which checks and freezes their arrays.
        return Graph, tuple(getattr(self, field.name) for field in fields(self))

    def __repr__(self) -> str:
        return f"Graph(n_nodes={self.n_nodes}, n_edges={self.n_edges})"
