"""Projection on the dual ball of the sorted-ℓ1 norm, which is the identity minus its prox."""

import numpy as np

from graph_slope._kernels.jit import ONE, jit, leaf, signed, unsigned
from graph_slope._kernels.sorting import Ranking, new_ranking, rank
from graph_slope.typing import Floats


@leaf
def project(ranking: Ranking, v: Floats, w: Floats, size: int) -> int:
    """Project v in place on {‖θ‖*_w ≤ 1}, and count the entries where the prox is not zero.

    Only the `size` entries that ranked highest last time take part; the others keep their value.
    """
    rank(ranking, v, size)
    keys, order, is_start = ranking.keys, ranking.order, ranking.bucket_of
    sums, places = ranking.spare_keys, ranking.spare_places
    corners = _pool(keys[:size], w, sums, places)
    for j in range(size):
        is_start[j] = 0
    for k in range(corners - 1):  # The prox is the hull's slope, clipped at zero.
        sums[k] = (sums[k + 1] - sums[k]) / (places[k] - places[k + 1])
    first = 0
    while first < corners - 1 and sums[first] <= 0:
        first += 1
    for k in range(first, corners - 1):
        is_start[unsigned(signed(places[unsigned(k + 1)]))] = 1
    survivors, block = int(places[first]), unsigned(corners - 1)
    for j in range(survivors):
        block -= is_start[j]
        e = order[j]
        v[e] = np.copysign(keys[j] - sums[block], v[e])
    return survivors


@leaf
def _pool(keys: Floats, w: Floats, sums: Floats, places: Floats) -> int:
    """Pool adjacent violators: find the convex hull of the sums of keys − w from each place on.

    Summing from the small end keeps an outlier from drowning the other keys. Returns the number
    of corners, whose places decrease from `keys.size` to 0.
    """
    size, total, before = keys.size, 0.0, -np.inf
    count, place = unsigned(0), float(size)
    # Whether neighbours pool is a coin toss, so most points are dropped in passes with no branch.
    for back in range(size):
        j = unsigned(size - 1 - back)
        slope = keys[j] - w[j]
        sums[count], places[count] = total, place
        place -= 1
        count += unsigned(slope > before)
        total, before = total + slope, slope
    sums[count], places[count] = total, 0
    size, dropped = signed(count) + 1, size
    while size > 2 and dropped > size // 6:
        count = ONE
        total, place = sums[1], places[1]
        rise, run = total - sums[0], places[0] - place
        for j in range(2, size):
            next_total, next_place = sums[j], places[j]
            next_rise, next_run = next_total - total, place - next_place
            sums[count], places[count] = total, place
            count += unsigned(next_rise * run > rise * next_run)
            total, place, rise, run = next_total, next_place, next_rise, next_run
        sums[count], places[count] = total, place
        size, dropped = signed(count) + 1, size - 1 - signed(count)
    top, total, place, rise, run = unsigned(0), sums[0], places[0], 0.0, 0.0
    for j in range(1, size):
        next_total, next_place = sums[j], places[j]
        while top and (next_total - total) * run <= rise * (place - next_place):
            top -= ONE
            total, place, below = sums[top], places[top], max(top, ONE) - ONE
            rise, run = total - sums[below], places[below] - place
        top += ONE
        rise, run = next_total - total, place - next_place
        sums[top], places[top] = total, place = next_total, next_place
    return signed(top) + 1


@jit
def prox(v: Floats, w: Floats) -> Floats:
    projected = v.copy()
    project(new_ranking(v.size), projected, w, v.size)
    for j in range(v.size):
        projected[j] = v[j] - projected[j]
    return projected
