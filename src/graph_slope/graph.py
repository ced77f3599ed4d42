"""The graph: its edges, and the difference operator Dᵀ that they define."""

from __future__ import annotations

import operator
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from graph_slope._inputs.frames import is_adjacency_frame, named_ends
from graph_slope._inputs.numbers import as_floats, as_weights, is_pandas, require
from graph_slope.typing import Bools, Floats, Indices, Integers

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

ParallelEdges = Literal["merge", "keep"]
GraphLike: TypeAlias = (
    "Graph | nx.Graph | pd.DataFrame | sparse.sparray | sparse.spmatrix | ArrayLike"
)

MAX_SIZE = 100_000_000  # nodes, and edges


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """An immutable, undirected graph on the nodes 0, …, n − 1. Build it with a `from_` method.

    Attributes:
        edges: (p, 2) node positions, the smaller first. Every per-edge array is in this order.
        labels: the name of each node.
        weights: the edge weights c, or None where all are 1.
        coordinates: (n, 2) positions to draw the nodes at, or None.
        shape: the sides of a grid; otherwise ().
    """

    edges: Integers
    labels: Sequence[Hashable]
    weights: Floats | None = None
    coordinates: Floats | None = None
    shape: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for array in (self.edges, self.weights, self.coordinates):
            if array is not None:
                array.flags.writeable = False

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
        if parallel_edges not in ("merge", "keep"):
            raise ValueError(f"parallel_edges must be 'merge' or 'keep', not {parallel_edges!r}")
        pairs = _as_pairs(edges)
        names = None if labels is None else tuple(labels)
        if n_nodes is None:
            n_nodes = int(pairs.max(initial=-1)) + 1 if names is None else len(names)
        _check_size(operator.index(n_nodes), len(pairs))
        if pairs.size and not 0 <= pairs.min() <= pairs.max() < n_nodes:
            row = np.flatnonzero(((pairs < 0) | (pairs >= n_nodes)).any(axis=1))[0]
            raise ValueError(f"edge {row} is {pairs[row].tolist()}: nodes are 0 to {n_nodes - 1}")
        if names is not None and not len(names) == len(set(names)) == n_nodes:
            raise ValueError(f"{n_nodes} nodes need {n_nodes} distinct labels")
        points = None if coordinates is None else as_floats(coordinates, "coordinates")
        if points is not None and points.shape != (n_nodes, 2):
            raise ValueError(f"coordinates must have shape ({n_nodes}, 2), not {points.shape}")

        low, high = np.minimum(*pairs.T), np.maximum(*pairs.T)
        kept = np.flatnonzero(low != high)
        c = None
        if weights is not None:
            c = as_weights(weights, "weights", len(pairs), "edge", zero=True)
            require((c > 0) | (low == high), c, "weights", "> 0")
        if parallel_edges == "merge":
            keys = low[kept] * n_nodes + high[kept]
            _, first, copies = np.unique(keys, return_index=True, return_inverse=True)
            if c is not None:
                c[kept[first]] = np.bincount(copies, c[kept]) / np.bincount(copies)
            kept = kept[np.sort(first)]
        pairs = np.column_stack([low[kept], high[kept]])
        return cls(pairs, names or range(n_nodes), None if c is None else c[kept], points)

    @classmethod
    def from_networkx(
        cls, graph: nx.Graph, *, weight: str | None = None, parallel_edges: ParallelEdges = "merge"
    ) -> Graph:
        """Convert any networkx graph, taking edge weights from the attribute `weight`, if named.

        Nodes keep networkx's order, except that the nodes 0, …, n − 1 are their own positions
        in whatever order they were inserted.
        """
        labels = list(graph)
        if set(labels) == set(range(len(labels))):
            labels.sort()
        position = {label: i for i, label in enumerate(labels)}
        edges = [(position[u], position[v]) for u, v in graph.edges()]
        weights = None
        if weight is not None:
            weights = []
            for u, v, value in graph.edges(data=weight):
                if value is None:
                    raise ValueError(f"edge ({u!r}, {v!r}) has no attribute {weight!r}")
                weights.append(value)
        return cls.from_edges(edges, parallel_edges=parallel_edges, weights=weights, labels=labels)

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
        import pandas as pd

        columns = [column for column in frame.columns if column != weight]
        names = list(ends or [columns[i] for i in named_ends(columns) or range(len(columns))])
        if len(names) != 2:
            raise ValueError(f"give Graph.from_frame the two `ends` of the edges, among {columns}")
        for name in names if weight is None else [*names, weight]:
            if name not in frame.columns:
                raise ValueError(f"the edges have no column {name!r}, only {list(frame.columns)}")
        codes, ids = pd.factorize(frame[names].to_numpy().ravel())
        if (codes < 0).any():
            raise ValueError(f"the edge in row {frame.index[codes.argmin() // 2]} lacks a node id")
        labels = ids.tolist()
        if set(labels) == set(range(len(labels))):
            codes, labels = ids[codes].astype(np.int64), None
        weights = None if weight is None else frame[weight]
        edges = codes.reshape(-1, 2)
        return cls.from_edges(edges, parallel_edges=parallel_edges, weights=weights, labels=labels)

    @classmethod
    def from_adjacency(cls, adjacency: Any, *, weighted: bool = False) -> Graph:
        """Join i and j where a square matrix, sparse or dense, is non-zero at (i, j) or (j, i).

        The entries become edge weights if `weighted`. A DataFrame's index labels the nodes.
        """
        labels = None
        if is_adjacency_frame(adjacency):
            labels, adjacency = adjacency.index, adjacency[adjacency.index].to_numpy(float)
        matrix = sparse.coo_array(adjacency, copy=True)
        if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
            raise ValueError(f"an adjacency matrix must be square, not of shape {matrix.shape}")
        _check_size(matrix.shape[0], matrix.nnz // 2)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        entries = as_floats(matrix.data, "the adjacency matrix's entries")
        edges = np.column_stack([matrix.row, matrix.col])
        weights = entries if weighted else None
        return cls.from_edges(edges, matrix.shape[0], weights=weights, labels=labels)

    @classmethod
    def grid(cls, shape: Sequence[int]) -> Graph:
        """The grid of an image or volume, with nodes in the order of `array.ravel()`."""
        if np.ndim(shape) != 1 or not all(isinstance(s, Integral) and s >= 0 for s in shape):
            raise ValueError(f"a grid's shape lists its sides, such as (32, 48), not {shape!r}")
        n_nodes = int(np.prod(shape, dtype=object))
        _check_size(n_nodes, sum(n_nodes - n_nodes // max(side, 1) for side in shape))
        nodes = np.arange(n_nodes).reshape(shape)
        following = np.full((*shape, len(shape)), -1)
        for axis in range(len(shape)):
            successors = following[..., -1 - axis].swapaxes(0, axis)
            successors[:-1] = nodes.swapaxes(0, axis)[1:]
        exists = following.reshape(n_nodes, -1) >= 0
        edges = np.column_stack([np.nonzero(exists)[0], following.reshape(n_nodes, -1)[exists]])
        return cls(edges, range(n_nodes), shape=tuple(shape))

    @property
    def n_nodes(self) -> int:
        return len(self.labels)

    @property
    def n_edges(self) -> int:
        return len(self.edges)

    @cached_property
    def ends(self) -> tuple[Indices, Indices]:
        """The two columns of `edges`, as the kernels take them."""
        return self.edges[:, 0].astype(np.uint32), self.edges[:, 1].astype(np.uint32)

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
        # Copies pass through the constructor, which freezes their arrays.
        return Graph, (self.edges, self.labels, self.weights, self.coordinates, self.shape)

    def __repr__(self) -> str:
        return f"Graph(n_nodes={self.n_nodes}, n_edges={self.n_edges})"


def as_graph(graph: GraphLike, weight: str | None = None) -> Graph:
    """Convert a networkx graph, an edge table or array, or an adjacency matrix.

    Edge weights are read only from the attribute or column that `weight` names; a matrix's
    entries are called "weight".
    """
    source: Any = graph
    if isinstance(graph, Graph) and weight is None:
        return graph
    if hasattr(source, "is_multigraph"):
        return Graph.from_networkx(source, weight=weight)
    is_matrix = sparse.issparse(graph) or is_adjacency_frame(graph)
    if isinstance(graph, np.ndarray | list | tuple):
        source = np.asarray(graph)
        is_matrix = source.ndim == 2 and source.shape[0] == source.shape[1] > 2
        if source.dtype.kind in "OU" and source.shape[1:] == (2,):
            import pandas as pd

            source = pd.DataFrame(graph)  # Pairs of labels are an edge table without a header.
    elif not (is_matrix or isinstance(graph, Graph) or (is_pandas(graph) and source.ndim == 2)):
        raise TypeError(
            "expected a Graph, a networkx graph, an edge table or array, or an adjacency matrix, "
            f"not {type(graph).__name__}; `read_graph` reads files"
        )
    if is_pandas(source) and not is_matrix:
        return Graph.from_frame(source, weight=weight)
    if weight is not None and not (is_matrix and weight == "weight"):
        raise ValueError(f"this graph has no edge attribute {weight!r}")
    if is_matrix:
        return Graph.from_adjacency(source, weighted=bool(weight))
    return Graph.from_edges(source)


def orders_nodes(source: GraphLike | None, graph: Graph) -> bool:
    """Whether an array can follow the order of `graph`'s nodes, which a table of edges lacks."""
    is_table = is_pandas(source) or isinstance(source, np.ndarray | list | tuple)
    return not is_table or is_adjacency_frame(source) or graph.labels == range(graph.n_nodes)


def _as_pairs(edges: ArrayLike) -> Integers:
    pairs = np.asarray(edges)
    if pairs.size == 0:
        return np.empty((0, 2), np.int64)
    if pairs.ndim != 2 or pairs.shape[1] != 2:
        raise ValueError(f"edges must have shape (p, 2), not {pairs.shape}")
    whole = pairs.dtype.kind == "f" and np.isfinite(pairs).all() and not (pairs % 1).any()
    if pairs.dtype.kind not in "iu" and not whole:
        raise ValueError(f"edges must hold integer node positions, not {pairs.dtype} values")
    return pairs.astype(np.int64, copy=False)


def _check_size(n_nodes: int, n_edges: int) -> None:
    if n_nodes < 1:
        raise ValueError("a graph needs at least one node")
    if max(n_nodes, n_edges) > MAX_SIZE:
        raise ValueError(f"{n_nodes:,} nodes and {n_edges:,} edges: the limit is {MAX_SIZE:,} each")
