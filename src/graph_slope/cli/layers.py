"""The results as maps, with the input's shapes, attributes and CRS."""

from typing import Any

import geopandas
import pandas as pd

from graph_slope.geometry.files import free_suffix, write_layer
from graph_slope.graph import Graph
from graph_slope.typing import Integers

__all__ = ["boundary_layer", "fit_layer", "write_layer"]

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
    taken, added = list(layer.columns), []
    for start in range(0, len(table), n_nodes):
        results = table[names][start : start + n_nodes].reset_index(drop=True)
        added.append(results.add_suffix(free_suffix(names, taken)))
        taken += list(added[-1].columns)
    return layer.join(added)


def boundary_layer(graph: Graph, edges: Integers, table: pd.DataFrame) -> Any:
    """Give each row of `table` the place where the ends of its edge, in `edges`, meet."""
    assert graph.geometry is not None
    borders = graph.geometry.borders(graph.edges[edges])
    return geopandas.GeoDataFrame(table, geometry=borders, crs=graph.geometry.crs)
