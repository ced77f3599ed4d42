"""The command's two files, as one graph and a signal with a row for each of its nodes."""

import math
import re
from argparse import Namespace
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from graph_slope._inputs.labels import mismatch, respelt
from graph_slope.cli.options import GRAPH_OPTIONS, SIGNAL_OPTIONS, given
from graph_slope.graph import Graph
from graph_slope.readers.graphs import format_of, read_graph
from graph_slope.readers.numerals import is_numeral
from graph_slope.readers.signals import Signal, read_signal

Content = TypeVar("Content")


def read_inputs(options: Namespace) -> tuple[Graph, Signal]:
    is_one_file = options.signal == options.graph
    flags = SIGNAL_OPTIONS | ({"layer": "--layer"} if is_one_file else {})
    signal = read_with(read_signal, options.signal, options, flags)
    ids = signal.values.index
    if isinstance(ids, pd.RangeIndex):
        graph = read_with(read_graph, options.graph, options, GRAPH_OPTIONS)
        _check_order(graph, len(ids), options)
        return graph, _rearranged(signal, lambda column, _: column.set_axis(list(graph.labels)))
    graph = read_with(
        read_graph, options.graph, options, GRAPH_OPTIONS, known_ids=None if is_one_file else ids
    )
    if not signal.has_header and options.signal_header is None:
        _check_first_id(graph, ids, options)
    if extra := _extra_ids(graph, ids.tolist(), options):
        geometry = graph.geometry and graph.geometry.padded(len(extra))
        graph = replace(graph, labels=(*graph.labels, *extra), coordinates=None, geometry=geometry)
    labels = list(graph.labels)
    return graph, _rearranged(signal, lambda column, gap: column.reindex(labels, fill_value=gap))


def _check_first_id(graph: Graph, ids: pd.Index, options: Namespace) -> None:
    """A heading like `County,5` passes for a row, but the graph has no such node."""
    if not is_numeral(ids[0]) and ids[0] not in graph.labels and ids.isin(graph.labels).any():
        raise ValueError(
            f"{options.signal} starts with {ids[0]!r}, which the graph lacks, so its first row may "
            "be a header or data: set --signal-header"
        )


def _extra_ids(graph: Graph, ids: list[str], options: Namespace) -> list[str]:
    """The ids that the graph lacks. Any id that only one file has needs an option to allow it."""
    nodes = set(graph.labels)
    extra, absent = [name for name in ids if name not in nodes], nodes.difference(ids)
    remedies = []
    if absent and not options.allow_missing:
        remedies.append("--allow-missing fills in the nodes without a value")
    if extra and not options.allow_isolated:
        remedies.append("--allow-isolated keeps the other ids as nodes without edges")
    if respelt(extra, absent):  # Those options would give each such node twice.
        remedies = ["save the ids as text in both files"]
    elif len(extra) == len(ids):
        remedies = ["no id is in both files, so check --node, and --ends or --label"]
    if remedies:
        problem = mismatch(ids, graph.labels, str(options.signal))
        raise ValueError(f"{problem}: {'; '.join(remedies)}")
    return extra


def _check_order(graph: Graph, n_values: int, options: Namespace) -> None:
    """Values without ids need a value for each node, and one clear order of the nodes."""
    problem = f"{options.signal} has {n_values:,} values and no ids"
    if n_values != graph.n_nodes:
        raise ValueError(f"{problem}, but the graph has {graph.n_nodes:,} nodes")
    labels = [str(label) for label in graph.labels]
    numberings = [[str(first + i) for i in range(n_values)] for first in (0, 1)]
    if labels in numberings:
        return
    if (options.graph_format or format_of(options.graph)) == "edges":
        raise ValueError(f"{problem}, and an edge list gives its nodes no order: add the ids")
    if set(labels) in map(set, numberings):
        raise ValueError(
            f"{problem}, so they may follow the nodes' numbers, or the order in which "
            f"{options.graph} lists them: add the ids"
        )


def _rearranged(signal: Signal, arrange: Callable[[Any, float], Any]) -> Signal:
    """Apply `arrange` to each part of the signal, and to what stands for a gap in that part."""
    gaps = {"values": math.nan, "coordinates": math.nan, "weights": 0.0, "exposure": 0.0}
    parts = {name: part for name in gaps if (part := getattr(signal, name)) is not None}
    return replace(signal, **{name: arrange(part, gaps[name]) for name, part in parts.items()})


def read_with(
    reader: Callable[..., Content],
    path: Path,
    options: Namespace,
    flags: Mapping[str, str],
    **arguments: Any,
) -> Content:
    """Call a reader with its options, and have its errors name them as the command does."""
    for name, flag in flags.items():
        value = given(options, flag)
        if value is not None:
            arguments[name] = value[0] if isinstance(value, list) and len(value) == 1 else value
    try:
        return reader(path, **arguments)
    except ValueError as error:
        message = re.sub(r"`(\w+)`", lambda match: flags.get(match[1], match[0]), str(error))
        raise ValueError(message) from error
