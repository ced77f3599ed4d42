"""The command's input where it is a map, or a table of points."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

import numpy as np

from graph_slope._inputs.maps import count_streets_once
from graph_slope.cli.options import GRAPH_OPTIONS, SIGNAL_OPTIONS, given
from graph_slope.cli.reading import read_inputs, read_with
from graph_slope.graph import Graph
from graph_slope.readers.graphs import format_of
from graph_slope.readers.signals import Signal, read_signal
from graph_slope.readers.spatial import is_spatial, read_map

_MAP_OPTIONS = {"ids": "--label", "layer": "--layer", "encoding": "--graph-encoding"}


def read_all(options: Namespace) -> tuple[Graph, Signal]:
    """The graph and the signal, from one file or from two."""
    if options.signal is None and not is_spatial(options.graph):
        return _read_points(options)
    if options.geographic:
        raise ValueError("--geographic applies only to a table of points, given alone")
    if is_spatial(options.graph) and options.signal in (None, options.graph):
        options.signal = options.graph
        options.node = options.label = options.node or options.label
        encoding = options.graph_encoding or options.signal_encoding
        options.graph_encoding = options.signal_encoding = encoding
    graph, signal = read_inputs(options)
    graph, y = count_streets_once(graph, signal.values.to_numpy())
    return graph, replace(signal, values=signal.values.mask(np.ones(y.shape, bool), y))


def read_attributes(options: Namespace) -> Any:
    """The map that the graph came from, with a row for each of its own nodes, in their order."""
    return read_with(read_map, options.graph, options, _MAP_OPTIONS)


def _read_points(options: Namespace) -> tuple[Graph, Signal]:
    alone = "only a map, or a table of points with x and y or lon and lat, needs no SIGNAL"
    if (options.graph_format or format_of(options.graph)) != "edges":
        raise ValueError(f"SIGNAL is missing: {alone}")
    for flag in GRAPH_OPTIONS.values():
        if flag != "--neighbours" and given(options, flag) is not None:
            raise ValueError(f"{flag} does not apply without SIGNAL: {alone}")
    try:
        signal = read_with(read_signal, options.graph, options, SIGNAL_OPTIONS)
    except ValueError as error:
        raise ValueError(f"{error} (if these are edges, SIGNAL is missing)") from error
    if signal.coordinates is None:
        raise ValueError(f"SIGNAL or --coordinates is missing: {alone}")
    count = {} if options.neighbours is None else {"neighbours": options.neighbours}
    geographic = options.geographic or signal.geographic
    graph = Graph.from_points(signal.coordinates, geographic=geographic, **count)
    return graph, replace(signal, coordinates=None)
