"""Streets as osmnx holds them: edges between junctions, with a two-way street listed twice."""

from typing import Any

import geopandas
import numpy as np
import pandas as pd
import shapely

from graph_slope.typing import Integers


def street_frame(network: Any) -> Any:
    """A GeoDataFrame of a networkx graph's edges and their attributes, indexed as they are."""
    shapes = []
    for u, v, shape in network.edges(data="geometry"):
        if shape is None:  # osmnx gives a straight street no geometry.
            ends = [network.nodes[end] for end in (u, v)]
            if not all("x" in end and "y" in end for end in ends):
                raise ValueError(
                    f"values on edges are read as streets, but edge {(u, v)!r} has no geometry, "
                    "and its ends no x and y; for other graphs, denoise on networkx.line_graph"
                )
            shape = shapely.LineString([(float(end["x"]), float(end["y"])) for end in ends])
        shapes.append(shapely.from_wkt(shape) if isinstance(shape, str) else shape)
    table = pd.DataFrame(list(network.edges.values()), pd.MultiIndex.from_tuples(network.edges))
    return geopandas.GeoDataFrame(table.assign(geometry=shapes), crs=network.graph.get("crs"))


def two_way_pairs(lines: Any) -> Integers:
    """The pairs of rows that are one line, drawn in each direction."""
    rows = np.flatnonzero(~shapely.is_missing(lines))
    ways = [
        pd.DataFrame({"line": shapely.to_wkb(drawn), "row": rows})
        for drawn in (lines[rows], shapely.reverse(lines[rows]))
    ]
    # Parallel streets that are drawn alike pair off in their order.
    forth, back = (way.assign(copy=way.groupby("line").cumcount()) for way in ways)
    pairs = forth.merge(back, on=["line", "copy"])[["row_x", "row_y"]].to_numpy(np.int64)
    return pairs[pairs[:, 0] < pairs[:, 1]]
