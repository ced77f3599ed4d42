"""Longitudes and latitudes as points of a plane."""

import numpy as np

from graph_slope.typing import Floats

EARTH_RADIUS = 6_371_009.0  # metres


def in_metres(points: Floats) -> Floats:
    """Project degrees on the plane tangent at the map's centre; leave projected points alone."""
    # The range tells them apart; the file's `crs` has had a different syntax in each osmnx era.
    if (np.abs(points) > (180, 90)).any():
        return points
    longitude, latitude = np.radians(points).T
    longitude = np.unwrap(longitude)
    east = (longitude - longitude.mean()) * np.cos(latitude.mean())
    return EARTH_RADIUS * np.column_stack([east, latitude - latitude.mean()])
