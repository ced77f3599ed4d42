"""Projection on the dual ball when each edge takes a step of its own size.

Edges or nodes of very different weights need such steps. The prox's order is then no longer that
of |v|. So pool in the order of last time, sort each block by the θ that this gives, and repeat:
each round lowers the prox's objective, and one that leaves the blocks whole has reached its least.
"""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.jit import ONE, inner, leaf, signed, unsigned
from graph_slope._kernels.sorting import Ranking, sort
from graph_slope.solvers.problem import Problem
from graph_slope.typing import Bools, Floats, Indices

MAX_ROUNDS = 100
# This projection costs several even ones, which pays once the weights span this ratio.
WIDE = 500


@inner
def edge_steps(problem: Problem) -> Floats:
    """Steps that make each edge as stiff as its lighter end; none if even steps will do."""
    tail, head, c, _, a = problem[:5]
    steps, low, high = np.empty(c.size), np.inf, 0.0
    for e in range(c.size):
        # The penalty holds a light node too. An unobserved one does best with ordinary steps.
        mass = min(a[tail[e]] or 1.0, a[head[e]] or 1.0) + problem.w[0]
        steps[e] = min(max(mass / (c[e] * c[e]), 1e-8), 1e8)  # as far as rounding allows
        low, high = min(low, mass / c[e]), max(high, mass / c[e])
    return steps[: c.size if high > WIDE * low else 0]


class Blocks(NamedTuple):
    """Runs of the ranking that share the level total / mass."""

    totals: Floats
    masses: Floats
    ends: Indices
    whole: Bools


@inner
def new_blocks(steps: Floats) -> Blocks:
    size = steps.size
    return Blocks(
        np.empty(size), np.empty(size), np.empty(size, np.uint32), np.empty(size, np.bool_)
    )


@leaf
def project_unevenly(
    ranking: Ranking, old: Blocks, new: Blocks, v: Floats, w: Floats, steps: Floats, size: int
) -> int:
    """As `projection.project`, in the metric Σ_e (θ_e − v_e)² / steps_e."""
    old.ends[0], old.whole[0] = size, False
    n_old, survivors, zeros_whole = 1, -1, False
    for _ in range(MAX_ROUNDS):
        n_new = _pool(ranking.order, v, w, steps, old, n_old, new)
        start, done = 0, True
        for block in range(n_new):
            end = signed(new.ends[block])
            if not new.whole[block]:
                level = new.totals[block] / new.masses[block]
                new.whole[block] = _rising_prefix(ranking, v, w, steps, level, start, end) == start
                done &= new.whole[block]
            start = end
        if start != survivors or not zeros_whole:
            survivors, end = start, _rising_prefix(ranking, v, w, steps, 0.0, start, size)
            zeros_whole = end == start
            if not zeros_whole:
                new.ends[n_new], new.whole[n_new], n_new = end, False, n_new + 1
        if done and zeros_whole:
            break
        old, new, n_old = new, old, n_new
    for j in range(survivors):
        v[ranking.order[j]] = np.copysign(ranking.keys[j], v[ranking.order[j]])
    return survivors


@leaf
def _pool(
    order: Indices, v: Floats, w: Floats, steps: Floats, old: Blocks, n_old: int, new: Blocks
) -> int:
    """Pool adjacent violators among whole blocks and the members of the others; drop levels ≤ 0."""
    totals, masses, ends, whole = new
    top = place = unsigned(0)
    for block in range(n_old):
        while place < old.ends[block]:
            intact = old.whole[block]
            if intact:
                total, mass, place = old.totals[block], old.masses[block], unsigned(old.ends[block])
            else:
                total, mass = abs(v[order[place]]) - w[place], steps[order[place]]
                place += ONE
            while top and totals[top - ONE] * mass <= total * masses[top - ONE]:
                top -= ONE
                total, mass, intact = total + totals[top], mass + masses[top], False
            totals[top], masses[top], ends[top], whole[top] = total, mass, place, intact
            top += ONE
    while top and totals[top - ONE] <= 0:
        top -= ONE
    return signed(top)


@leaf
def _rising_prefix(
    ranking: Ranking, v: Floats, w: Floats, steps: Floats, level: float, start: int, end: int
) -> int:
    """Sort a block by its |θ| at `level`; return where the members that want a higher one end."""
    keys, order = ranking.keys, ranking.order
    if end == start + 1 and level:
        keys[start] = w[start]
        return start
    magnitude = 0.0
    for place in range(start, end):
        j = unsigned(place)
        keys[j] = max(abs(v[order[j]]) - level * steps[order[j]], 0.0)
        magnitude += abs(v[order[j]])
    sort(ranking, keys[start:end], order[start:end])
    surplus, largest, prefix = 0.0, 1e-14 * magnitude, start
    for place in range(start, end):
        surplus += keys[unsigned(place)] - w[unsigned(place)]
        if surplus > largest:
            largest, prefix = surplus, place + 1
    return prefix
