"""The results as maps, with the input's shapes, attributes and CRS."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import geopandas
import pandas as pd

from graph_slope.geometry.extra import files_of
from graph_slope.geometry.files import free_suffix, write_layer
from graph_slope.graph import Graph
from graph_slope.readers.signals import Signal
from graph_slope.typing import Integers

__all__ = ["boundary_layer", "check_room", "fit_layer", "write_layer"]

_ADDED = ("signal", "rate", "beta", "region")


def fit_layer(frame: Any, table: pd.DataFrame, n_nodes: int) -> Any:
    """Add each signal's results as columns, with a number after their names if those are taken.

    `table` is that of `tabulate`. Nodes that the map lacks get rows without a shape.
    """
    layer = frame.reset_index(drop=True).reindex(range(n_nodes))
    if n_nodes > len(frame):
        ids = layer[frame.index.name].astype("string")
        layer[frame.index.name] = ids.fillna(table["node"][:n_nodes])
    names = [name for name in _ADDED if name in table]
    results, starts = table[names], range(0, len(table), n_nodes)
    added = [
        results[start : start + n_nodes].reset_index(drop=True).set_axis(headings, axis=1)
        for start, headings in zip(starts, _headings(names, list(frame)), strict=False)
    ]
    return layer.join(added)


def check_room(frame: Any, signal: Signal, draft: Path) -> None:
    """Write the fit's columns with no rows, so that a format refuses them before the fit."""
    names = [name for name in _ADDED if name != "rate" or signal.exposure is not None]
    headings = islice(_headings(names, list(frame)), signal.values.size // len(signal.values))
    write_layer(
        frame[:0].reindex(columns=[*frame, *chain(*headings)]).reset_index(drop=True), draft
    )
    for file in files_of(draft):
        file.unlink(missing_ok=True)


def _headings(names: list[str], taken: list[str]) -> Iterator[list[str]]:
    """The columns of one signal after another."""
    while True:
        suffix = free_suffix(names, taken)
        yield (headings := [name + suffix for name in names])
        taken += headings


def boundary_layer(graph: Graph, edges: Integers, table: pd.DataFrame) -> Any:
    """Give each row of `table` the place where the ends of its edge, in `edges`, meet."""
    assert graph.geometry is not None
    borders = graph.geometry.borders(graph.edges[edges])
    return geopandas.GeoDataFrame(table, geometry=borders, crs=graph.geometry.crs)
