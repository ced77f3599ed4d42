"""Any of the forms that a `graph` argument may take, as a Graph."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from graph_slope._inputs.frames import is_adjacency_frame
from graph_slope._inputs.numbers import is_pandas
from graph_slope.graph import places
from graph_slope.graph.core import Graph

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

GraphLike: TypeAlias = (
    "Graph | nx.Graph | pd.DataFrame | sparse.sparray | sparse.spmatrix | ArrayLike"
)


def as_graph(graph: GraphLike, weight: str | None = None) -> Graph:
    """Convert a networkx graph, an edge table or array, an adjacency matrix, or a map.

    Edge weights are read only from the attribute or column that `weight` names; a matrix's
    entries are called "weight".
    """
    source: Any = graph
    if isinstance(graph, Graph) and weight is None:
        return graph
    if hasattr(source, "is_multigraph"):
        return Graph.from_networkx(source, weight=weight)
    if places.is_libpysal(source):
        matrix, ids = places.libpysal_matrix(source)
        unnamed = as_graph(matrix, weight)
        # libpysal numbers the rows unless it is told to use their index, so those are positions.
        return (
            unnamed
            if ids is None or list(ids) == list(unnamed.labels)
            else replace(unnamed, labels=ids)
        )
    is_map = places.is_geometry(source) and not places.lists_edges(source)
    if is_map or (is_pandas(source) and places.lists_points(source)):
        return graph_of_rows(source, weight)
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


def graph_of_rows(table: Any, weight: str | None = None) -> Graph:
    """Make a node of each row of a GeoDataFrame, or of a table of coordinates."""
    if weight is not None:
        raise ValueError(f"this map's rows are its nodes, so its edges have no column {weight!r}")
    return Graph.from_geometry(table) if places.is_geometry(table) else Graph.from_points(table)
