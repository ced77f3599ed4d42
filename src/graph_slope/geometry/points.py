"""Joining points to those near them."""

from itertools import chain
from numbers import Integral

import numpy as np

from graph_slope.earth import could_be_degrees, on_sphere
from graph_slope.typing import Floats, Integers

NEIGHBOURS = 4  # as on a grid; more would reach across much of a small map


def near_pairs(points: Floats, neighbours: int, *, geographic: bool) -> Integers:
    """Join each point to all those at its own place, and at the nearest `neighbours` other places.

    Places that tie for the last rank all count, so the order of the points does not matter.
    """
    from scipy.spatial import KDTree  # slow to import

    if not isinstance(neighbours, Integral) or neighbours < 1:
        raise ValueError(f"`neighbours` must be a whole number from 1 up, not {neighbours!r}")
    if geographic:
        if points.shape[1] != 2 or not could_be_degrees(points):
            raise ValueError(
                "geographic points are a longitude and then a latitude, in degrees, but these run "
                f"from {points.min(axis=0).tolist()} to {points.max(axis=0).tolist()}"
            )
        # Rounding makes one place of each pole, and of longitudes 360° apart.
        points = on_sphere(points).round(14)
    places, place = np.unique(points, axis=0, return_inverse=True)
    place = place.ravel()  # NumPy 2.0.0 makes it a column.
    tree, rank = KDTree(places), min(int(neighbours) + 1, len(places))
    rounding = 64 * np.spacing(np.abs(places).max(axis=1))
    reach = tree.query(places, [rank])[0][:, 0] * (1 + 1e-9) + rounding

    crowds = np.bincount(place)
    most = max(1_000_000, 20 * rank * len(points))
    if (size := int((crowds**2).sum())) <= most:
        size = int(KDTree(points).query_ball_point(places, reach, return_length=True) @ crowds)
    if size > most:
        raise ValueError(
            f"up to {crowds.max():,} points share a place, so that ties would make {size:,} pairs "
            "of neighbours: merge the rows of each place, and give their number as the weight"
        )
    near = KDTree(points).query_ball_point(points, reach[place])
    first = np.repeat(np.arange(len(points)), [len(others) for others in near])
    return distinct_pairs(first, np.fromiter(chain.from_iterable(near), np.int64))


def distinct_pairs(first: Integers, second: Integers) -> Integers:
    """Each unordered pair of different nodes once, sorted."""
    low, high = np.minimum(first, second), np.maximum(first, second)
    base = high.max(initial=0) + 1
    return np.column_stack(np.divmod(np.unique((low * base + high)[low != high]), base))
