"""The command's two files, as one graph and a signal with a row for each of its nodes."""

import re
from argparse import Namespace
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from graph_slope._inputs.labels import mismatch
from graph_slope.cli.options import GRAPH_OPTIONS, SIGNAL_OPTIONS
from graph_slope.graph import Graph
from graph_slope.readers.graphs import read_graph
from graph_slope.readers.signals import Signal, read_signal

Content = TypeVar("Content")


def read_inputs(options: Namespace) -> tuple[Graph, Signal]:
    signal = _read(read_signal, options.signal, options, SIGNAL_OPTIONS)
    ids = signal.values.index
    graph = _read(read_graph, options.graph, options, GRAPH_OPTIONS, known_ids=ids)

    nodes = set(graph.labels)
    extra = [name for name in ids.tolist() if name not in nodes]
    shared = len(ids) - len(extra)
    remedies = []
    if shared < len(nodes) and not options.allow_missing:
        remedies.append("--allow-missing fills in the nodes without a value")
    if extra and not options.allow_isolated:
        remedies.append("--allow-isolated keeps the other ids as nodes without edges")
    if not shared:
        remedies = ["no id is in both files, so check --node and --ends"]
    if remedies:
        problem = mismatch(ids.tolist(), graph.labels, str(options.signal))
        raise ValueError(f"{problem}: {'; '.join(remedies)}")

    if extra:
        graph = replace(graph, labels=(*graph.labels, *extra), coordinates=None)
    labels = list(graph.labels)
    return graph, Signal(
        signal.values.reindex(labels),
        None if signal.weights is None else signal.weights.reindex(labels, fill_value=0.0),
        None if signal.coordinates is None else signal.coordinates.reindex(labels),
    )


def _read(
    reader: Callable[..., Content],
    path: Path,
    options: Namespace,
    flags: Mapping[str, str],
    **arguments: Any,
) -> Content:
    """Call a reader with its options, and have its errors name them as the command does."""
    for name, flag in flags.items():
        value = getattr(options, flag[2:].replace("-", "_"))
        if value is not None:
            arguments[name] = value[0] if isinstance(value, list) and len(value) == 1 else value
    try:
        return reader(path, **arguments)
    except ValueError as error:
        message = re.sub(r"`(\w+)`", lambda match: flags.get(match[1], match[0]), str(error))
        raise ValueError(message) from error
