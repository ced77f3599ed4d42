"""The arguments that `solve`, `denoise` and `laplacian_smoothing` share, in all their forms."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from graph_slope._inputs.alone import own_graph
from graph_slope._inputs.frames import column_names
from graph_slope._inputs.labels import by_edge, by_node, is_labelled
from graph_slope._inputs.maps import are_names, count_streets_once, named_columns, node_table
from graph_slope._inputs.numbers import as_weights, is_pandas, require
from graph_slope._inputs.order import require_order
from graph_slope.graph import Graph, GraphLike, as_graph
from graph_slope.graph.conversion import graph_of_rows
from graph_slope.typing import Floats

# An array in the graph's own order; a Series, DataFrame or mapping; or an attribute's name.
Values: TypeAlias = ArrayLike | Mapping[Any, Any]


class Inputs(NamedTuple):
    """Fresh arrays in the graph's order. Weights that were not given are None."""

    graph: Graph
    y: Floats
    a: Floats | None
    c: Floats | None
    columns: tuple[Hashable, ...] | None
    name: Hashable | None = None  # That of a single signal's Series, column or attribute.
    source: Any = None  # Where further values may be looked up by name.


def as_inputs(
    source: "GraphLike | None",
    y: Values,
    observation_weights: Values | None = None,
    edge_weights: Values | None = None,
) -> Inputs:
    """Without a graph, y is a series, an image or a volume; see `own_graph`."""
    table = node_table(source, y)
    if source is None:
        graph = own_graph(y)
    elif table is not None:
        weight = edge_weights if isinstance(edge_weights, str) else None
        source, graph = table, graph_of_rows(table, weight)
    elif isinstance(edge_weights, str):
        graph, edge_weights = as_graph(source, weight=edge_weights), None
    else:
        graph = as_graph(source)
    n = graph.n_nodes

    values = node_values(source, graph, y, "y")
    if values.ndim not in (1, 2) or len(values) != n or not values.size:
        raise ValueError(f"y must have shape ({n},) or ({n}, k) on this graph, not {values.shape}")
    a = c = None
    if observation_weights is not None:
        name = "observation_weights"
        a = node_values(source, graph, observation_weights, name)
        if a.shape == (n,):  # A table's gaps often run through the value and its weight alike.
            a[np.isnan(a) & np.isnan(values.reshape(n, -1)).all(axis=1)] = 0
            require(~np.isnan(a), a, name, "given wherever y is", graph.labels)
        a = as_weights(a, name, n, "node", zero=True, labels=graph.labels)
    if table is not None and edge_weights is None:
        graph, values = count_streets_once(graph, values)
    if edge_weights is not None:
        given: Any = edge_weights
        c = by_edge(graph, given, "edge_weights") if is_labelled(given) else given
        c = as_weights(c, "edge_weights", graph.n_edges, "edge", zero=False)
    columns = y if isinstance(y, list) and are_names(y) else column_names(y)
    title = y if isinstance(y, str) else getattr(y, "name", None)
    return Inputs(graph, values, a, c, tuple(columns) or None, title, source)


def node_values(source: Any, graph: Graph, values: Values, name: str) -> Floats:
    if are_names(values) and is_pandas(source) and graph.labels == tuple(source.index):
        values = named_columns(source, values, name)
    elif isinstance(values, str):
        values = _attribute(source, values, name)
    elif not is_labelled(values):
        require_order(source, graph, f"{name} must be a Series or dict")
    return by_node(graph, values, name, missing=True)


def _attribute(network: Any, attribute: str, name: str) -> dict[Hashable, Any]:
    if not isinstance(getattr(network, "nodes", None), Mapping):
        raise ValueError(
            f"{name} is {attribute!r}, but only a networkx graph or a map has named values"
        )
    for node, data in network.nodes.items():
        if attribute not in data:
            raise ValueError(f"node {node!r} has no attribute {attribute!r}, only {list(data)}")
    return dict(network.nodes(data=attribute))
