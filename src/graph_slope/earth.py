"""Longitudes and latitudes as points of a sphere or a plane."""

from collections.abc import Callable

import numpy as np

from graph_slope.typing import Floats

EARTH_RADIUS = 6_371_009.0  # metres


def could_be_degrees(points: Floats) -> bool:
    """Whether every (x, y) is in the range of a longitude, by either convention, and a latitude."""
    # Reprojected maps overshoot the poles by a rounding error.
    return not (np.abs(points) > (360.001, 90.001)).any()


def on_sphere(degrees: Floats) -> Floats:
    """Unit vectors, whose distances rank as those along the ground do."""
    longitude, latitude = np.radians(degrees).T
    radius = np.cos(latitude)
    return np.column_stack(
        [radius * np.cos(longitude), radius * np.sin(longitude), np.sin(latitude)]
    )


def projection(degrees: Floats) -> Callable[[Floats], Floats]:
    """An equal-area projection, to metres, that suits a map of these places.

    Within a hemisphere it is Lambert's azimuthal one about their centre, which has no seam at the
    date line or the poles. A wider map gets Hammer's, of the whole world.
    """
    vectors = on_sphere(degrees)
    x, y, z = centre = vectors.mean(axis=0)
    if (vectors @ centre > 0).all():
        middle = np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))])
        return lambda points: _azimuthal(points, *middle)
    meridian = 180.0 if degrees[:, 0].min() >= 0 else 0.0
    return lambda points: _azimuthal((points - (meridian, 0)) / (2, 1), 0, 0) * (2, 1)


def _azimuthal(degrees: Floats, longitude: float, latitude: float) -> Floats:
    x, east, z = on_sphere(degrees - (longitude, 0)).T
    sine, cosine = np.sin(np.radians(latitude)), np.cos(np.radians(latitude))
    up, north = cosine * x + sine * z, cosine * z - sine * x
    stretch = np.sqrt(2 / np.maximum(1 + up, 1e-12))
    return EARTH_RADIUS * np.column_stack([stretch * east, stretch * north])


def flattening(points: Floats, geographic: bool | None) -> Callable[[Floats], Floats]:
    """The projection for a map of these places, which leaves them as they are unless in degrees."""
    if geographic is None:  # Nothing says, so go by their looks. Whole numbers are cells.
        geographic = bool((np.abs(points) <= (180, 90)).all() and (points % 1).any())
    return projection(points) if geographic else lambda flat: flat


def in_metres(points: Floats, geographic: bool | None = None) -> Floats:
    """Project degrees; leave projected points alone."""
    return flattening(points, geographic)(points)
