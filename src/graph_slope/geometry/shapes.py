"""The shape of each node on a map: which of them touch, and where."""

import json
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, Self

import numpy as np
import shapely

from graph_slope.earth import could_be_degrees
from graph_slope.geometry.dateline import TURN, turned, unwrapped
from graph_slope.geometry.points import distinct_pairs, near_pairs
from graph_slope.geometry.streets import two_way_pairs
from graph_slope.typing import Bools, Floats, Integers

# Of a typical shape's width. A corner that lies on another shape's side misses it by rounding.
_TOLERANCE = 1e-6


class Kind(IntEnum):
    """Numbered by dimension."""

    POINTS = 0
    LINES = 1
    POLYGONS = 2


@dataclass(frozen=True, eq=False)
class Geometry:
    """Valid shapes of one kind.

    Attributes:
        shapes: a shapely geometry for each node, or None where it has none.
        crs: their coordinate reference system, or None.
        geographic: whether they are in degrees; None if no CRS says.
        tolerance: the widest gap between shapes that touch, in their own units.
    """

    shapes: Any
    kind: Kind
    crs: Any
    geographic: bool | None
    tolerance: float

    @classmethod
    def of(cls, series: Any, tolerance: float | None = None) -> Self:
        """Repair a copy of a GeoSeries' shapes."""
        crs = series.crs
        if crs and crs.is_geographic and not crs.axis_info[0].unit_name.lower().startswith("deg"):
            series, crs = series.to_crs(4326), "EPSG:4326"
        shapes = shapely.force_2d(series.to_numpy())
        shapes[shapely.is_empty(shapes)] = None
        vertices, owners = shapely.get_coordinates(shapes, return_index=True)
        if len(broken := owners[~np.isfinite(vertices).all(axis=1)]):
            label = series.index[broken].tolist()[0]
            raise ValueError(f"row {label!r} has coordinates that are not finite")
        kind = _kind(shapes, series.index)

        # GeoJSON claims to be in degrees whenever it names no CRS, even if it cannot be.
        geographic = series.crs.is_geographic and could_be_degrees(vertices) if crs else None
        if geographic:
            shapes = unwrapped(shapes)
        invalid = ~shapely.is_valid(shapes)
        shapes[invalid] = shapely.make_valid(shapes[invalid], method="structure")

        if tolerance is None:
            west, south, east, north = shapely.bounds(shapes).T
            tolerance = _TOLERANCE * float(np.nanmedian(np.hypot(east - west, north - south)))
        elif not 0 < tolerance < np.inf:
            raise ValueError(f"`tolerance` must be a positive distance, not {tolerance!r}")
        return cls(shapes, kind, crs, geographic, tolerance)

    def to_json(self) -> bytes:
        """All but the CRS, which drawing does not need."""
        shapes = shapely.to_wkb(self.shapes, hex=True).tolist()
        return json.dumps([shapes, self.kind, self.geographic, self.tolerance]).encode()

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        shapes, kind, geographic, tolerance = json.loads(text)
        return cls(shapely.from_wkb(shapes), Kind(kind), None, geographic, tolerance)

    @cached_property
    def present(self) -> Bools:
        return ~shapely.is_missing(self.shapes)

    @cached_property
    def centres(self) -> Floats:
        """A point on each shape, or NaN."""
        return shapely.bounds(shapely.point_on_surface(self.shapes))[:, :2]

    def padded(self, count: int) -> Self:
        """With so many more nodes, which have no shape."""
        return replace(self, shapes=np.append(self.shapes, [None] * count))

    def pairs(self, neighbours: int) -> Integers:
        """The polygons or lines that touch, or each point and its nearest `neighbours`."""
        if self.kind is Kind.POINTS:
            rows = np.flatnonzero(self.present)
            geographic = bool(self.geographic)
            return rows[near_pairs(self.centres[rows], neighbours, geographic=geographic)]
        probes = self.shapes
        if self.kind is Kind.LINES:  # Lines that cross with no vertex there are a bridge.
            probes = shapely.extract_unique_points(probes)
        tree, found = shapely.STRtree(self.shapes), []
        for turns in self._turns:
            shifted = turned(probes, turns) if turns else probes
            found.append(tree.query(shifted, "dwithin", distance=self.tolerance))
        pairs = distinct_pairs(*np.hstack(found))
        if not len(pairs) and self.present.sum() > 1:
            raise ValueError(
                f"none of the {self.kind.name.lower()} touch: set `tolerance` to the width of the "
                "gaps between them, or use their centroids, which are joined to those near them"
            )
        return pairs

    def two_way_pairs(self) -> Integers:
        """The pairs of nodes that are one line, drawn in each direction."""
        return two_way_pairs(self.shapes) if self.kind is Kind.LINES else np.empty((0, 2), np.int64)

    def borders(self, edges: Integers) -> Any:
        """Where each pair meets: polygons' shared border, lines' junction, or a line of points."""
        first, second = self.shapes[edges.T]
        if len(self._turns) > 1:
            copies = np.array([turned(second, turns) for turns in self._turns])
            second = copies[shapely.distance(first, copies).argmin(axis=0), np.arange(len(edges))]
        if self.kind is Kind.POINTS:
            return shapely.shortest_line(first, second)
        if self.kind is Kind.LINES:
            return shapely.get_point(shapely.shortest_line(first, second), 0)
        # The smaller one's outline, since that of the larger misses a shape that lies inside it.
        swap = shapely.area(first) > shapely.area(second)
        small, large = np.where(swap, second, first), np.where(swap, first, second)
        return shapely.line_merge(shapely.intersection(_outline(small), self._widened(large)))

    @cached_property
    def _turns(self) -> tuple[int, ...]:
        """The whole turns by which one shape may have to move to meet another."""
        west, _, east, _ = shapely.total_bounds(self.shapes)
        return (0, -1, 1) if self.geographic and east - west > TURN / 2 else (0,)

    def _widened(self, shapes: Any) -> Any:
        # A shape with many neighbours is widened once.
        distinct = {id(shape): shape for shape in shapes}
        widened = shapely.buffer(list(distinct.values()), 2 * self.tolerance, quad_segs=2)
        by_id = dict(zip(distinct, widened, strict=True))
        return np.array([by_id[id(shape)] for shape in shapes], object)


def _outline(polygons: Any) -> Any:
    outlines = shapely.boundary(polygons)
    mixed = shapely.is_missing(outlines)  # A collection has no boundary until it is dissolved.
    outlines[mixed] = shapely.boundary(shapely.buffer(polygons[mixed], 0))
    return outlines


def _kind(shapes: Any, labels: Any) -> Kind:
    dimensions = shapely.get_dimensions(shapes)
    kinds = [Kind(dimension) for dimension in np.unique(dimensions) if dimension >= 0]
    if not kinds:
        raise ValueError("no row has a geometry")
    if len(kinds) > 1:
        examples = (
            f"{kind.name.lower()} (as in row {labels[dimensions == kind].tolist()[0]!r})"
            for kind in kinds
        )
        raise ValueError(f"the map mixes {' and '.join(examples)}: keep the rows of one kind")
    return kinds[0]
