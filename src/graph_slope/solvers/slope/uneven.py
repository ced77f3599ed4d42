"""Projection on the dual ball when each edge takes a step of its own size.

The projection is θ = v − τ shares ⊙ z, where the prox z has the same order as θ. That is no longer
the order of |v|, so it is guessed from the last projection. Pooling in the guessed order gives
blocks that share a level of z. Each block is then sorted by θ, and pooled again with its
neighbours if that breaks it up. Every such repair lowers the prox's objective, and when none is
left the projection is exact.
"""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.jit import ONE, inner, leaf, signed, unsigned
from graph_slope._kernels.sorting import Ranking, sort
from graph_slope.typing import Bools, Floats, Indices

MAX_ROUNDS = 1000  # Against endless repairs of rounding errors.
NEARBY = 48  # The curve is taken to be straight over this many places.


class Metric(NamedTuple):
    """The edges' steps, and the last projection by place in the ranking."""

    shares: Floats  # Each edge's step, over the common step τ.
    levels: Floats  # τ|z|
    pulls: Floats  # |θ|
    suspect: Bools  # Whether a place's θ is out of order within its block.


@inner
def new_metric(p: int) -> Metric:
    metric = Metric(
        shares=np.empty(p), levels=np.empty(p), pulls=np.empty(p), suspect=np.empty(p, np.bool_)
    )
    for e in range(p):
        metric.shares[e], metric.levels[e], metric.pulls[e] = 1, 0, 0
    return metric


@leaf
def project_unevenly(ranking: Ranking, metric: Metric, v: Floats, w: Floats, size: int) -> int:
    """As `projection.project`, in the metric Σ_e (θ_e − v_e)² / shares_e."""
    levels, first = metric.levels, signed(0)
    _guess_order(ranking, metric, v, size)
    _pool(ranking, metric, v, w, first, size)
    for _ in range(MAX_ROUNDS):
        place, repaired = first, False
        while place < size:
            if not metric.suspect[unsigned(place)]:
                place += 1
                continue
            start, place = _block_start(levels, place), _block_end(levels, place, size)
            if not _holds_together(ranking, metric, v, w, start, place):
                place, repaired = _repair(ranking, metric, v, w, start, place, size), True
        if not repaired:
            break
    survivors = 0
    for j in range(size):
        v[ranking.order[j]] = np.copysign(metric.pulls[j], v[ranking.order[j]])
        survivors += levels[j] > 0
    return survivors


@leaf
def _guess_order(ranking: Ranking, metric: Metric, v: Floats, size: int) -> None:
    """Sort by pull plus level, as they would be if the curve of one against the other stayed."""
    pulls, levels, last = metric.pulls, metric.levels, size - 1
    for j in range(size):
        magnitude, share = abs(v[ranking.order[j]]), metric.shares[ranking.order[j]]
        ranking.keys[j] = magnitude
        if share == 1:
            continue
        centre = unsigned(j)
        above, below = unsigned(max(j - NEARBY, 0)), unsigned(min(j + NEARBY, last))
        high, low = pulls[above] + share * levels[above], pulls[below] + share * levels[below]
        if (magnitude > high) | (magnitude < low):
            centre, span = unsigned(0), unsigned(size)
            while span > NEARBY:  # Bisect for the edge's new place.
                half = span >> ONE
                further = pulls[centre + half] + share * levels[centre + half] > magnitude
                centre, span = centre + half * unsigned(further), span - half
            above, below = centre, min(centre + span, unsigned(last))
            high, low = pulls[above] + share * levels[above], pulls[below] + share * levels[below]
        slope = min(max(levels[above] - levels[below], 0.0) / max(high - low, 1e-300), 1 / share)
        level = levels[centre] + slope * (magnitude - pulls[centre] - share * levels[centre])
        ranking.keys[j] = max(magnitude + (1 - share) * max(level, 0.0), 0.0)
    sort(ranking, ranking.keys[:size], ranking.order[:size])


@leaf
def _pool(ranking: Ranking, metric: Metric, v: Floats, w: Floats, start: int, end: int) -> None:
    """Set the levels and pulls of a stretch of the ranking, as if its order were right."""
    order, shares, is_start = ranking.order, metric.shares, ranking.bucket_of
    totals, masses, starts = ranking.spare_keys, ranking.spare_places, ranking.spare_order
    for k in range(end - start):
        j = unsigned(start + k)
        totals[k], masses[k], starts[k] = abs(v[order[j]]) - w[j], shares[order[j]], k
        is_start[k] = 0
    for k in range(_pool_violators(totals, masses, starts, end - start)):
        totals[k] = max(totals[k] / masses[k], 0.0)
        is_start[starts[k]] = k > 0
    block, last_level, last_pull = unsigned(0), -1.0, 0.0
    for k in range(end - start):
        j, block = unsigned(start + k), block + is_start[k]
        metric.levels[j] = level = totals[block]
        metric.pulls[j] = pull = max(abs(v[order[j]]) - shares[order[j]] * level, 0.0)
        metric.suspect[j] = (level == last_level) & (pull > last_pull)
        last_level, last_pull = level, pull


@leaf
def _pool_violators(totals: Floats, masses: Floats, starts: Indices, count: int) -> int:
    """Merge neighbouring blocks until their levels, total / mass, decrease; count what is left."""
    # Whether neighbours pool is a coin toss, so most are pooled in passes with no branch.
    pooled = count
    while pooled > count // 4:
        top, last_total, last_mass = unsigned(0), totals[0], masses[0]
        total, mass = last_total, last_mass
        for j in range(1, count):
            next_total, next_mass = totals[j], masses[j]
            joins = next_total * last_mass > last_total * next_mass
            starts[top + ONE] = starts[j]
            top += ONE - unsigned(joins)
            total, mass = next_total + joins * total, next_mass + joins * mass
            totals[top], masses[top], last_total, last_mass = total, mass, next_total, next_mass
        count, pooled = signed(top) + 1, count - signed(top) - 1
    top = unsigned(0)
    for j in range(count):
        total, mass, first = totals[j], masses[j], starts[j]
        while top and total * masses[top - ONE] > totals[top - ONE] * mass:
            top -= ONE
            total, mass, first = total + totals[top], mass + masses[top], starts[top]
        totals[top], masses[top], starts[top] = total, mass, first
        top += ONE
    return signed(top)


@leaf
def _holds_together(
    ranking: Ranking, metric: Metric, v: Floats, w: Floats, start: int, end: int
) -> bool:
    """Sort a block by θ, and tell whether θ is feasible there."""
    pulls, order = metric.pulls[start:end], ranking.order[start:end]
    sort(ranking, pulls, order)
    surplus = largest = magnitude = 0.0
    for j in range(pulls.size):
        surplus += pulls[j] - w[unsigned(start + j)]
        largest, magnitude = max(largest, surplus), magnitude + abs(v[order[j]])
        metric.suspect[unsigned(start + j)] = False
    return largest <= 1e-14 * magnitude


@leaf
def _repair(
    ranking: Ranking, metric: Metric, v: Floats, w: Floats, start: int, end: int, size: int
) -> int:
    """Pool a block again, with as many of its neighbours as it disturbs; return where they end."""
    levels = metric.levels
    while True:
        _pool(ranking, metric, v, w, start, end)
        rises = start > 0 and levels[start] >= levels[start - 1]
        falls = end < size and levels[end - 1] <= levels[end]
        if not (rises or falls):
            return end
        margin = end - start
        if rises:
            start = _block_start(levels, max(start - margin, 0))
        if falls:
            end = _block_end(levels, min(end + margin, size) - 1, size)


@leaf
def _block_start(levels: Floats, place: int) -> int:
    while place > 0 and levels[place - 1] == levels[place]:
        place -= 1
    return place


@leaf
def _block_end(levels: Floats, place: int, size: int) -> int:
    while place + 1 < size and levels[place + 1] == levels[place]:
        place += 1
    return place + 1
