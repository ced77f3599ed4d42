"""Refusing values that could be matched to the nodes in two ways: by position, or by label."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from graph_slope._inputs.frames import is_adjacency_frame
from graph_slope._inputs.numbers import is_pandas
from graph_slope.graph import Graph
from graph_slope.graph.sources import are_numbered


def require_order(source: Any, graph: Graph, remedy: str) -> None:
    """Refuse values without labels, unless the `source` of `graph` has one order of its nodes."""
    if isinstance(graph.labels, range):
        return
    if hasattr(source, "is_multigraph") and tuple(source) != graph.labels:
        first = ", ".join(map(str, list(source)[:6]))
        raise ValueError(
            f"the graph lists its nodes as {first}, …, so an array may follow that order or the "
            f"nodes' numbers: {remedy}. For an array in the order of `list(G)`, give "
            "`nx.convert_node_labels_to_integers(G)`; for one in the order of the numbers, give "
            "`Graph.from_networkx(G)`"
        )
    is_table = is_pandas(source) or isinstance(source, np.ndarray | list | tuple)
    is_map = graph.geometry is not None or graph.geographic is not None
    if (
        is_table
        and not is_map
        and not is_adjacency_frame(source)
        and not are_numbered(graph.labels)
    ):
        raise ValueError(f"an edge table gives its nodes no order: {remedy}")


def require_plain_index(graph: Graph, index: list[Hashable], name: str) -> None:
    """Refuse a Series or DataFrame whose index disagrees with the positions of unnamed nodes."""
    is_unnamed = isinstance(graph.labels, range) and len(index) == graph.n_nodes
    if is_unnamed and index != list(graph.labels):
        by_index = f", or `{name}.sort_index()` if its index numbers them" * are_numbered(index)
        raise ValueError(
            f"the graph's nodes have positions but no labels, and {name} has the index "
            f"{', '.join(map(repr, index[:4]))}, …: give `{name}.to_numpy()` if its rows are in "
            f"the order of the nodes{by_index}"
        )
