"""Which node of the graph each column of X stands for, and how its edges are weighted."""

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from graph_slope._inputs.labels import by_edge, by_node, is_labelled
from graph_slope._inputs.numbers import as_weights
from graph_slope._inputs.order import require_order
from graph_slope.graph import Graph, GraphLike, as_graph

_REMEDY = "give X as a DataFrame, or set `features` to the node of each column"


def weighted_graph(source: "GraphLike | None", n_features: int, edge_weights: Any) -> Graph:
    """The graph, or a path if there is none, with the edge weights that were asked for."""
    source = Graph.grid((n_features,)) if source is None else source
    if isinstance(edge_weights, str):
        return as_graph(source, weight=edge_weights)
    graph = as_graph(source)
    if edge_weights is None:
        if graph is not source and _has_weights(source):
            raise ValueError(
                "the graph has edge weights, which may be similarities or of no use here: set "
                "edge_weights='weight' to penalise by them, or edge_weights=False to leave them out"
            )
        return graph
    if edge_weights is False:
        return replace(graph, weights=None)
    c = by_edge(graph, edge_weights, "edge_weights") if is_labelled(edge_weights) else edge_weights
    return replace(graph, weights=as_weights(c, "edge_weights", graph.n_edges, "edge", zero=False))


def _has_weights(source: GraphLike) -> bool:
    with suppress(ValueError):
        return bool(np.any(as_graph(source, weight="weight").weights != 1))
    return False


def in_column_order(
    source: Any, graph: Graph, n: int, names: list[Hashable], features: Sequence[Hashable] | None
) -> Graph:
    """The graph with its nodes in the order of X's n columns, which may have `names`."""
    if graph.n_nodes != n:
        raise ValueError(f"X has {n} features, but the graph has {graph.n_nodes} nodes")
    if features is not None:
        if len(names := list(features)) != n:
            raise ValueError(f"X has {n} columns, but `features` lists {len(names)}")
    elif not names:
        return _by_position(source, graph)
    # A header that was read from a file holds "17" where the graph holds 17.
    spelt = {str(label): label for label in graph.labels} | {x: x for x in graph.labels}
    columns = {spelt.get(name, name): j for j, name in enumerate(names)}
    is_named = not isinstance(graph.labels, range)
    if features is None and not (is_named and columns.keys() == set(graph.labels)):
        if list(graph.labels) == list(range(n)):
            if source is not None:  # The default path follows the columns, whatever their names.
                _check_numbering(names, is_named=is_named)
            return _by_position(source, graph)
        if names == list(range(n)):
            return _by_position(source, graph)
    edges = by_node(graph, columns, "X" if features is None else "features")[graph.edges]
    return Graph.from_edges(edges, n, parallel_edges="keep", weights=graph.weights)


def _check_numbering(names: list[Hashable], *, is_named: bool) -> None:
    """Refuse names such as `scale__2`, if they may number the nodes in another order."""
    endings = [re.fullmatch(r"\D*(\d+)", str(name)) for name in names]
    numbers = [int(ending[1]) for ending in endings if ending]
    is_run = sorted(numbers) in [list(range(first, first + len(names))) for first in (0, 1)]
    if is_run and numbers != sorted(numbers):
        raise ValueError(
            f"X's columns, {names[:4]}…, may number the nodes or follow their order: set "
            "`features` to each column's number from 0 for the first, or to range(n) for the second"
        )
    if is_named and names == [f"x{j}" for j in range(len(names))]:
        raise ValueError(
            "scikit-learn calls columns x0, x1, … where it has dropped their numbers, so these may "
            "follow the nodes' order or another: set `features` to the node of each column, or "
            "make the names text with `X.rename(columns=str)` before the pipeline"
        )


def _by_position(source: Any, graph: Graph) -> Graph:
    """Columns without names can follow only nodes that are positions, or a grid's cells."""
    require_order(source, graph, _REMEDY)
    labels = graph.labels
    if list(map(str, labels)) == list(map(str, range(len(labels)))) or all(map(_is_cell, labels)):
        return graph
    raise ValueError(
        f"the graph's nodes have names, {list(labels[:3])}…, but X's columns have none, so they "
        f"may be in the nodes' order or in another: {_REMEDY}. In a pipeline, "
        "`set_output(transform='pandas')` keeps the columns' names if they are text"
    )


def _is_cell(label: Hashable) -> bool:
    return isinstance(label, tuple) and all(isinstance(index, Real) for index in label)
