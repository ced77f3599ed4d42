"""Which node of the graph each column of X stands for."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from graph_slope._inputs.labels import by_node
from graph_slope._inputs.order import require_order
from graph_slope.graph import Graph, GraphLike, as_graph


def column_names(X: Any) -> list[Hashable]:
    """A data frame's columns; an array has none."""
    return list(getattr(X, "columns", ()))


def feature_graph(source: "GraphLike | None", n: int, names: list[Hashable]) -> Graph:
    """The graph with its nodes in the order of X's n columns; a path if there is none."""
    if source is None:
        return Graph.grid((n,))
    graph = as_graph(source)
    if graph.n_nodes != n:
        raise ValueError(f"X has {n} features, but the graph has {graph.n_nodes} nodes")
    numbered = list(graph.labels) == list(range(n))
    if not names or (names == list(range(n)) and set(graph.labels) != set(names)):
        require_order(source, graph, "X must be a DataFrame with a column for each node")
        return graph
    # A header that was read from a file holds "17" where the graph holds 17.
    spelt = {str(label): label for label in graph.labels} | {x: x for x in graph.labels}
    columns = {spelt.get(name, name): j for j, name in enumerate(names)}
    if numbered and columns.keys() != set(range(n)):  # Nodes without names go by position.
        return graph
    edges = by_node(graph, columns, "X").astype(np.int64)[graph.edges]
    return Graph.from_edges(edges, n, parallel_edges="keep", weights=graph.weights)
