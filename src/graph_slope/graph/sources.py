"""The nodes, edges and weights of a networkx graph, a table of edges or an adjacency matrix."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from graph_slope._inputs.frames import labelled_matrix, named_ends
from graph_slope._inputs.numbers import as_floats, is_pandas
from graph_slope.graph.edges import check_size

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


class GraphParts(NamedTuple):
    """Edges as their source lists them, with directions, loops and repeats."""

    edges: ArrayLike
    labels: Sequence[Hashable]
    weights: ArrayLike | None


def are_numbered(labels: Sequence[Hashable]) -> bool:
    """Whether these are 0, …, n − 1, in any order."""
    return set(labels) == set(range(len(labels)))


def networkx_parts(graph: nx.Graph, weight: str | None) -> GraphParts:
    labels = list(graph)
    if are_numbered(labels):
        labels.sort()
    position = {label: i for i, label in enumerate(labels)}
    edges = [(position[u], position[v]) for u, v in graph.edges()]
    if weight is None:
        return GraphParts(edges, labels, None)
    weights = []
    for u, v, value in graph.edges(data=weight):
        if value is None:
            raise ValueError(f"edge ({u!r}, {v!r}) has no attribute {weight!r}")
        weights.append(value)
    return GraphParts(edges, labels, weights)


def frame_parts(
    frame: pd.DataFrame, ends: tuple[Hashable, Hashable] | None, weight: Hashable | None
) -> GraphParts:
    import pandas as pd

    columns = [column for column in frame.columns if column != weight]
    names = list(ends or [columns[i] for i in named_ends(columns) or range(len(columns))])
    if len(names) != 2:
        raise ValueError(f"give Graph.from_frame the two `ends` of the edges, among {columns}")
    for name in names if weight is None else [*names, weight]:
        if name not in frame.columns:
            raise ValueError(f"the edges have no column {name!r}, only {list(frame.columns)}")
    codes, ids = pd.factorize(_node_ids(frame[names]).ravel())
    if (codes < 0).any():
        raise ValueError(f"the edge in row {frame.index[codes.argmin() // 2]} lacks a node id")
    labels = ids.tolist()
    if are_numbered(labels):
        codes, labels = ids[codes].astype(np.int64), list(range(len(labels)))
    return GraphParts(codes.reshape(-1, 2), labels, None if weight is None else frame[weight])


def _node_ids(ends: pd.DataFrame) -> Any:
    """Both columns in one array, with no id rounded on the way."""
    for name, column in ends.items():
        ids = column.to_numpy()
        if column.dtype.kind == "f" and ids.dtype.kind == "f" and (np.spacing(abs(ids)) > 1).any():
            raise ValueError(
                f"the ids in column {name!r} are too long for {column.dtype}, which has rounded "
                "them: read them as integers or as text"
            )
    # The type that two kinds of integer have in common may be a float.
    is_uniform = ends.dtypes.nunique() == 1 and isinstance(ends.dtypes.iloc[0], np.dtype)
    return (ends if is_uniform else ends.astype(object)).to_numpy()


def adjacency_parts(adjacency: Any, *, weighted: bool) -> GraphParts:
    labels = None
    if is_pandas(adjacency):
        labels, adjacency = labelled_matrix(adjacency)
    matrix = sparse.coo_array(adjacency, copy=True)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"an adjacency matrix must be square, not of shape {matrix.shape}")
    check_size(matrix.shape[0], matrix.nnz // 2)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    entries = as_floats(matrix.data, "the adjacency matrix's entries")
    edges = np.column_stack([matrix.row, matrix.col])
    return GraphParts(edges, labels or range(matrix.shape[0]), entries if weighted else None)
