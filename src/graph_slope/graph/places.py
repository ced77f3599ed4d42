"""The nodes and edges of a map: a GeoDataFrame, a table of coordinates, or libpysal's weights."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from graph_slope._inputs.frames import is_adjacency_frame, named_ends
from graph_slope._inputs.numbers import as_floats, is_pandas
from graph_slope.typing import Floats

# In any letter case.
DEGREES = tuple((x, y) for x in ("lon", "long", "lng", "longitude") for y in ("lat", "latitude"))
PLANE = (("x", "y"), ("easting", "northing"))


def is_geometry(source: object) -> bool:
    """Whether this is a GeoSeries or a GeoDataFrame, without the cost of importing geopandas."""
    geopandas = sys.modules.get("geopandas")
    return geopandas is not None and isinstance(
        source, (geopandas.GeoSeries, geopandas.GeoDataFrame)
    )


def is_libpysal(source: object) -> bool:
    return any(kind.__module__.startswith("libpysal.") for kind in type(source).__mro__)


def libpysal_matrix(weights: Any) -> tuple[Any, list[Hashable] | None]:
    """The matrix of a libpysal Graph, W or WSP, and the ids of its rows if it has any."""
    ids = weights.unique_ids.tolist() if hasattr(weights, "unique_ids") else weights.id_order
    return weights.sparse, ids


def named_coordinates(headings: Iterable[Hashable]) -> tuple[list[Hashable], bool] | None:
    """The two headings that name coordinates, if there are two, and whether they are degrees."""
    heading = {str(name).strip().lower(): name for name in headings}
    for pair in (*DEGREES, *PLANE):
        if all(name in heading for name in pair):
            return [heading[name] for name in pair], pair in DEGREES
    return None


def are_degrees(headings: Iterable[Hashable]) -> bool:
    """Whether these headings are a longitude's and a latitude's, in that order."""
    return tuple(str(name).strip().lower() for name in headings) in DEGREES


def with_index_ends(frame: Any) -> Any:
    """osmnx keeps an edge's ends in the index: make them columns."""
    in_index = named_ends(frame.index.names) and not named_ends(frame.columns)
    return frame.reset_index() if in_index else frame


def lists_edges(frame: Any) -> bool:
    """Whether a table's headings say that each row is an edge, as that of streets may."""
    if frame.ndim != 2 or not named_ends([*frame.columns, *frame.index.names]):
        return False
    return not is_geometry(frame) or bool(frame.geom_type.str.contains("Line").any())


def lists_points(frame: Any) -> bool:
    """Whether a plain table has a row for each point, and not for each edge."""
    if frame.ndim != 2 or lists_edges(frame) or is_adjacency_frame(frame):
        return False
    named = named_coordinates(frame.columns)
    pair = frame[named[0]] if named else frame
    if pair.shape[1] != 2 or any(kind.kind not in "iuf" for kind in pair.dtypes):
        return False
    # Ids are whole numbers. Where the headings and the numbers disagree, there are two readings.
    are_whole = not (pair % 1 > 0).any(axis=None)
    if frame.shape[1] == 2 and are_whole == bool(named) and not (named and named[1]):
        raise ValueError(
            f"the numbers in {list(pair.columns)} may be coordinates or the ends of edges: give "
            "`Graph.from_points(frame)` or `Graph.from_frame(frame)`"
        )
    return bool(named)


def point_parts(points: Any) -> tuple[Floats, list[Hashable] | None, bool | None]:
    """The coordinates, the labels, and True if the headings say that they are degrees."""
    labels, in_degrees = None, None
    if is_pandas(points):
        labels = row_labels(points)
        if points.ndim == 2 and (named := named_coordinates(points.columns)):
            height = [name for name in points if str(name).lower() == "z" and not named[1]]
            points, in_degrees = points[named[0] + height], named[1] or None
        elif points.ndim == 2 and points.shape[1] > 2:
            raise ValueError(
                "call the coordinates x and y, or lon and lat, or give them as an array; the "
                f"columns are {list(points.columns)}"
            )
    array = as_floats(points, "the coordinates", missing=True)
    if array.ndim not in (1, 2) or not array.size:
        raise ValueError(f"the coordinates need a row for each point, not the shape {array.shape}")
    array = array.reshape(len(array), -1)
    if len(rows := np.flatnonzero(np.isnan(array).any(axis=1))):
        raise ValueError(
            f"point {labels[rows[0]] if labels else int(rows[0])!r} lacks a coordinate"
        )
    return array, labels, in_degrees


def row_labels(frame: Any) -> list[Hashable]:
    if not frame.index.is_unique:
        label = frame.index[frame.index.duplicated()].tolist()[0]
        raise ValueError(
            f"the index labels the nodes, but has {label!r} twice: call `reset_index()` first"
        )
    return frame.index.tolist()


def node_positions(network: Any, labels: Iterable[Hashable]) -> Floats | None:
    """Where a networkx graph's attributes place its nodes: x and y, lon and lat, or pos."""
    nodes = network.nodes
    named = named_coordinates(next(iter(nodes.values()), ()))
    try:
        rows = [
            [nodes[label][name] for name in named[0]] if named else nodes[label]["pos"]
            for label in labels
        ]
        points = as_floats(rows, "the positions")
    except (KeyError, ValueError):
        return None  # They only serve to draw, so a graph that lacks some is laid out instead.
    return points if points.shape[1:] == (2,) else None
