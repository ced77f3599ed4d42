"""Areas and streets, drawn with their own shapes."""

from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PathCollection
from matplotlib.colors import Normalize
from matplotlib.path import Path

from graph_slope.earth import flattening
from graph_slope.geometry.shapes import Geometry, Kind
from graph_slope.typing import Floats, Integers


def draw_shapes(axes: Axes, geometry: Geometry, signal: Floats, **style: Any) -> Collection:
    """Fill each polygon, or colour each line, by its value."""
    parts, owners = _parts(geometry, geometry.shapes, geometry.kind)
    scale = style["norm"] = Normalize(style.pop("vmin", None), style.pop("vmax", None))
    size = np.sqrt(len(signal))
    if geometry.kind is Kind.POLYGONS:
        # Outlines would hide small areas, and without any a pale seam shows between them.
        outline: dict[str, Any] = (
            {"edgecolors": "white", "linewidths": 0.2}
            if size < 30
            else {"edgecolors": "face", "linewidths": 0.1}
        )
        drawn: Collection = PathCollection(_outlines(parts), **outline, **style)
    else:
        # A thin line shows little colour, so the highest values are widest, and on top.
        order = np.argsort(np.nan_to_num(signal[owners], nan=-np.inf), kind="stable")
        parts, owners = parts[order], owners[order]
        width = float(np.clip(45 / size, 0.3, 2.2))
        levels = np.nan_to_num(scale(signal[owners]).data).clip(0, 1)
        widths = width * (0.6 + 1.4 * levels)
        drawn = LineCollection(_vertices(parts), linewidths=widths, capstyle="round", **style)
    drawn.set_array(signal[owners])
    axes.add_collection(drawn)
    west, south, east, north = shapely.total_bounds(parts)
    axes.update_datalim([(west, south), (east, north)])
    return drawn


def border_lines(geometry: Geometry, edges: Integers) -> list[Floats]:
    """The borders that these pairs of polygons share, as they are drawn."""
    return _vertices(_parts(geometry, geometry.borders(edges), Kind.LINES)[0])


def junctions(geometry: Geometry, edges: Integers) -> Floats:
    """The points where these pairs of lines meet, as they are drawn."""
    return shapely.get_coordinates(_parts(geometry, geometry.borders(edges), Kind.POINTS)[0])


def _parts(geometry: Geometry, shapes: Any, kind: Kind) -> tuple[Any, Integers]:
    """The single shapes of this kind, projected, and the row that each came from."""
    members, rows = shapely.get_parts(shapes, return_index=True)
    parts, member = shapely.get_parts(members, return_index=True)
    kept = (shapely.get_dimensions(parts) == kind) & ~shapely.is_empty(parts)
    parts = parts[kept]
    if geometry.geographic:  # A long side is straight in degrees, but not on the map.
        parts = shapely.segmentize(parts, 1.0)
    flatten = flattening(geometry.centres[geometry.present], geometry.geographic)
    return shapely.transform(parts, flatten), rows[member[kept]]


def _vertices(lines: Any) -> list[Floats]:
    points = shapely.get_coordinates(lines)
    ends = np.cumsum([0, *shapely.get_num_coordinates(lines)])
    return [points[start:stop] for start, stop in pairwise(ends)]


def _outlines(polygons: Any) -> list[Path]:
    # Matplotlib leaves a hole unfilled only if it runs against the outer ring.
    rings = shapely.get_rings(shapely.orient_polygons(polygons))
    points = shapely.get_coordinates(rings)
    codes = np.full(len(points), Path.LINETO)
    ring_ends = np.cumsum([0, *shapely.get_num_coordinates(rings)])
    codes[ring_ends[:-1]], codes[ring_ends[1:] - 1] = Path.MOVETO, Path.CLOSEPOLY
    ends = np.cumsum([0, *shapely.get_num_coordinates(polygons)])
    return [Path(points[start:stop], codes[start:stop]) for start, stop in pairwise(ends)]
