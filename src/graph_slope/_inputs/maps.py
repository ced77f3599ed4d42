"""Maps that are a graph and its data at once: tables with a row for each node."""

from collections.abc import Hashable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from graph_slope._inputs.labels import is_labelled, mismatch
from graph_slope._inputs.numbers import is_pandas
from graph_slope.geometry.extra import SPATIAL_FORMATS, require_geo
from graph_slope.graph import Graph
from graph_slope.graph.places import is_geometry, lists_edges, lists_points
from graph_slope.graph.sources import are_numbered
from graph_slope.typing import Floats


def node_table(source: Any, y: Any) -> Any:
    """The table whose rows y describes, or None if `source` is a graph of another kind.

    Streets are the edges between junctions, unless y has a value for each street.
    """
    if isinstance(source, str | PathLike) and Path(source).suffix.lower() in SPATIAL_FORMATS:
        require_geo()
        from graph_slope.geometry.files import read_layer

        source = read_layer(Path(source))
    if hasattr(source, "is_multigraph"):
        return _streets(source, y) if _is_on_edges(source, y) else None
    if not is_geometry(source):
        return source if is_pandas(source) and lists_points(source) else None
    if not lists_edges(source) or are_names(y):
        return source
    if is_labelled(y) and source.index.nlevels > 1:
        return _keyed_by(source, _keys(y)) if _are_edges(_keys(y)) else None
    return source if _is_on_rows(source, y) else None


def are_names(values: Any) -> bool:
    """Whether this names a column, or lists the names of several."""
    names = values if isinstance(values, list) and values else [values]
    return all(isinstance(name, str) for name in names)


def named_columns(table: Any, names: Any, argument: str) -> Any:
    columns = list(getattr(table, "columns", ()))
    for name in [names] if isinstance(names, str) else names:
        if name not in columns:
            raise ValueError(f"{argument} is {name!r}, but the columns are {columns}")
    return table[names]


def count_streets_once(graph: Graph, y: Floats) -> tuple[Graph, Floats]:
    """Count once a value that both directions of every two-way street repeat.

    The second direction becomes an unobserved node that is joined to the first alone. So it gets
    the same fit, and changes no other.
    """
    if graph.geometry is None or not len(pairs := graph.geometry.two_way_pairs()):
        return graph, y
    forth, back = y[pairs.T]
    if not (np.isclose(forth, back, rtol=1e-9, atol=0) | np.isnan(forth + back)).all():
        return graph, y
    y = y.copy()
    y[pairs[:, 0]], y[pairs[:, 1]] = np.fmax(forth, back), np.nan
    kept = graph.edges[~np.isin(graph.edges, pairs[:, 1]).any(axis=1)]
    return replace(graph, edges=np.vstack([kept, pairs])), y


def _keys(values: Any) -> list[Any]:
    return values.index.tolist() if is_pandas(values) else list(values)


def _are_edges(keys: list[Any]) -> bool:
    return bool(keys) and all(isinstance(key, tuple) and len(key) in (2, 3) for key in keys)


def _is_on_edges(network: Any, y: Any) -> bool:
    if isinstance(y, str):
        on_nodes = any(y in data for data in network.nodes.values())
        return not on_nodes and any(y in data for data in network.edges.values())
    if not is_labelled(y) or not _are_edges(keys := _keys(y)):
        return False
    return keys[0] not in network and network.has_edge(*keys[0][:2])


def _is_on_rows(streets: Any, y: Any) -> bool:
    junctions = Graph.from_frame(streets).labels
    if is_labelled(y):
        on_rows, on_junctions = (set(_keys(y)) == set(ids) for ids in (streets.index, junctions))
    else:
        on_rows = np.shape(y)[:1] == (len(streets),)
        on_junctions = len(junctions) == len(streets) and are_numbered(junctions)
    if on_rows and on_junctions:
        raise ValueError(
            "y may hold a value for each street or for each junction: give "
            "`Graph.from_geometry(frame)` or `Graph.from_frame(frame)`"
        )
    return on_rows


def _streets(network: Any, y: Any) -> Any:
    require_geo()
    from graph_slope.geometry.streets import street_frame

    streets = street_frame(network)
    if isinstance(y, str):
        return streets
    return _keyed_by(streets, _keys(y), directed=network.is_directed())


def _keyed_by(streets: Any, keys: list[Any], *, directed: bool = True) -> Any:
    """The streets under these keys, which may leave out one direction of a two-way street."""
    import pandas as pd

    from graph_slope.geometry.streets import two_way_pairs

    labels = streets.index.tolist()
    row: dict[Hashable, int] = {}
    for i, (u, v, *key) in enumerate(labels):
        for ends in [(u, v)] if directed else [(u, v), (v, u)]:
            row[(*ends, *key)] = i
            row.setdefault(ends, i)
    rows = [row[key] for key in keys if key in row]
    valued = np.isin(np.arange(len(labels)), rows)
    pairs = two_way_pairs(streets.geometry.to_numpy())
    valued[pairs[valued[pairs].any(axis=1)]] = True
    if len(rows) < len(keys) or not valued.all():
        absent = [labels[i] for i in np.flatnonzero(~valued)]
        raise ValueError(mismatch([key for key in keys if key not in row], absent, "y"))
    return streets.iloc[rows].set_axis(pd.MultiIndex.from_tuples(keys))
