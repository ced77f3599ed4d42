"""Shapes in degrees that cross the date line, redrawn so that plane geometry is true of them."""

from typing import Any

import numpy as np
import shapely

from graph_slope.typing import Bools, Floats

TURN = 360.0


def unwrapped(shapes: Any) -> Any:
    """Take each step from one vertex to the next the short way round, past ±180° if need be."""
    shapes = shapes.copy()
    west, _, east, _ = shapely.bounds(shapes).T
    for row in np.flatnonzero((east - west > TURN / 2) & (shapely.get_dimensions(shapes) > 0)):
        parts = shapely.get_parts(shapely.get_parts(shapes[row]))
        if any(_leaps(shapely.get_coordinates(part)[:, 0]).any() for part in parts):
            shapes[row] = shapely.GeometryCollection([_unwrapped_part(part) for part in parts])
    return shapes


def turned(shapes: Any, turns: int) -> Any:
    """The same places, with longitudes that are so many whole turns further east."""
    return shapely.transform(shapes, lambda points: np.add(points, (turns * TURN, 0)))


def _leaps(longitudes: Floats) -> Bools:
    # A step of a whole turn follows the edge of a world map, as Antarctica's outline does.
    steps = np.abs(np.diff(longitudes))
    return (steps > TURN / 2) & ~np.isclose(steps, TURN)


def _unwrapped_part(part: Any) -> Any:
    if part.geom_type != "Polygon":
        return shapely.transform(part, _unwrapped_line)
    shell, *holes = (_enclosed(shapely.get_coordinates(ring)) for ring in shapely.get_rings(part))
    for hole in holes:
        shell = shell.difference(shapely.union_all([turned(hole, turns) for turns in (-1, 0, 1)]))
    return shell


def _unwrapped_line(points: Floats) -> Floats:
    turns = np.cumsum(_leaps(points[:, 0]) * -np.sign(np.diff(points[:, 0])))
    return points + np.outer([0, *turns], (TURN, 0))


def _enclosed(ring: Floats) -> Any:
    ring = _unwrapped_line(ring)
    if ring[0, 0] != ring[-1, 0]:  # It goes round a pole.
        pole = np.copysign(90, ring[:, 1].mean())
        ring = np.vstack([ring, (ring[-1, 0], pole), (ring[0, 0], pole)])
    return shapely.make_valid(shapely.Polygon(ring), method="structure", keep_collapsed=False)
