"""Matching labelled values to a graph's nodes and edges: by label, never by position."""

import re
import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from graph_slope._inputs.numbers import as_floats, is_pandas
from graph_slope._inputs.order import require_plain_index
from graph_slope.graph import Graph
from graph_slope.typing import Floats


def is_labelled(values: object) -> bool:
    return not isinstance(values, np.ndarray) and (isinstance(values, Mapping) or is_pandas(values))


def by_node(graph: Graph, values: Any, name: str, *, missing: bool = False) -> Floats:
    """A value or a row for each node, from a Series, DataFrame, mapping, image or array."""
    if is_labelled(values):
        keys, rows = _items(values)
        if is_pandas(values):
            require_plain_index(graph, keys, name)
        return _numbers(rows[_positions(keys, graph.labels, name)], graph.labels, name, missing)
    array = as_floats(values, name, missing=missing)
    if len(graph.shape) > 1 and array.shape[: len(graph.shape)] == graph.shape:
        return array.reshape(graph.n_nodes, *array.shape[len(graph.shape) :])
    return array


def by_edge(graph: Graph, values: Any, name: str) -> Floats:
    """A value for each edge, from a mapping or Series keyed by pairs of nodes, in either order."""
    keys, rows = _items(values)
    if not all(isinstance(key, tuple) and len(key) == 2 for key in keys):
        raise ValueError(f"{name} must be keyed by pairs of nodes, or be an array or a column name")
    position = {key: i for i, key in enumerate(keys)}
    pairs = [(graph.labels[u], graph.labels[v]) for u, v in graph.edges.tolist()]
    for u, v in pairs:
        if (u, v) not in position and (v, u) not in position:
            raise ValueError(f"{name} has no value for the edge {(u, v)}")
    # An edge that is listed both ways gets the mean, as it does in a graph's own weights.
    both = [[position.get(pair[::s], position.get(pair[::-s])) for pair in pairs] for s in (1, -1)]
    return np.mean([_numbers(rows[order], pairs, name, False) for order in both], axis=0)


def _items(values: Any) -> tuple[list[Hashable], Any]:
    if is_pandas(values):
        return values.index.tolist(), values.to_numpy()
    return list(values), np.fromiter(values.values(), object, len(values))


def _positions(keys: list[Hashable], labels: Sequence[Hashable], name: str) -> list[int]:
    position = {key: i for i, key in enumerate(keys)}
    if len(position) < len(keys):
        key, count = Counter(keys).most_common(1)[0]
        raise ValueError(f"{name} has {count} values for node {key!r}")
    found = [position[label] for label in labels if label in position]
    if not len(found) == len(labels) == len(keys):
        raise ValueError(mismatch(keys, labels, name))
    return found


def mismatch(keys: Sequence[Hashable], labels: Sequence[Hashable], name: str) -> str:
    """Say which ids only one side has."""
    given, nodes = set(keys), set(labels)
    absent = [label for label in labels if label not in given]
    extra = [key for key in keys if key not in nodes]
    problems = []
    if absent:
        problems.append(f"has no value for {_some('node', absent)}")
    if extra:
        problems.append(f"has {_some('id', extra)}, which the graph lacks")
    hint = ""
    if absent and extra and isinstance(absent[0], str) != isinstance(extra[0], str):
        hint = "; only one side's ids are text"
    elif twins := respelt(extra, absent):
        hint = (
            f"; {twins[0]!r} and {twins[1]!r} look like one id, but ids must be spelt alike, "
            "with the same leading zeros, decimals and capitals"
        )
    if len(keys) == len(labels) and list(keys) == list(range(len(keys))):
        hint += f"; if its rows have no ids, but follow the nodes' order, give `{name}.to_numpy()`"
    return f"{name} {', and '.join(problems)}{hint}"


def respelt(
    keys: Iterable[Hashable], labels: Iterable[Hashable]
) -> tuple[Hashable, Hashable] | None:
    """A key and a label that differ only as a spreadsheet would change them: 1001 and 01001."""

    def plain(node: Hashable) -> str:
        return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", str(node)).casefold()

    spellings = {plain(label): label for label in labels}
    return next(((key, spellings[plain(key)]) for key in keys if plain(key) in spellings), None)


def _some(noun: str, labels: list[Hashable]) -> str:
    more = f" and {len(labels) - 3:,} more" if len(labels) > 3 else ""
    return f"the {noun}{'s' * (len(labels) > 1)} {', '.join(map(repr, labels[:3]))}{more}"


def _numbers(rows: Any, labels: Sequence[Hashable], name: str, missing: bool) -> Floats:
    if rows.dtype == object:
        if "pandas" in sys.modules:  # Its own missing value is no float.
            rows = np.where(sys.modules["pandas"].isna(rows), np.nan, rows)
        rows = rows.tolist()
    try:
        return as_floats(rows, name, missing=missing)
    except ValueError:
        for label, row in zip(labels, rows, strict=True):
            as_floats(row, f"{name}[{label!r}]", missing=missing)
        raise
