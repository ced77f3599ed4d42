"""Graph-Lasso on a path, in linear time, by dynamic programming (Johnson, 2013).

The cost of the nodes up to i, as a function of β_i, has a piecewise linear derivative. The edge
to the next node clips that derivative to ±w·c, and so clips β_i to an interval.
"""

import numpy as np

from graph_slope.arrays import Floats, Indices
from graph_slope.jit import ONE, inner, jit, leaf, unsigned
from graph_slope.solvers.certificate import lasso_gap
from graph_slope.solvers.problem import ROUNDING_TIE, Batch, Problem, problem_of


@jit
def is_chain(n: int, tail: Indices, head: Indices) -> bool:
    """Whether the edges are (0, 1), (1, 2), …, (n − 2, n − 1), in that order."""
    if tail.size != n - 1:
        return False
    strays = 0
    for e in range(tail.size):
        strays += (tail[e] != e) | (head[e] != e + 1)
    return strays == 0


@jit
def solve_chain(batch: Batch, spare: Floats) -> None:
    for s in range(len(batch.y)):
        problem, beta, theta = problem_of(batch, s), batch.beta[s], batch.theta[s]
        _find_intervals(problem, beta, theta)
        _clip_backwards(problem, beta, theta)
        batch.gaps[s] = lasso_gap(problem, beta, theta, spare)
        batch.iterations[s], batch.converged[s] = 1, batch.gaps[s] <= problem.gap_limit


@inner
def _find_intervals(problem: Problem, lows: Floats, highs: Floats) -> None:
    y, a, c, w, n = problem.y, problem.a, problem.c, problem.w[0], problem.y.size
    # The derivative's knots: where each is, and what it adds to the slope and to the intercept.
    knots = np.empty((2 * n + 2, 3))
    left, right, before = unsigned(n + 1), unsigned(n), 0.0
    for i in range(n):
        # No flow exceeds 2n, and a larger capacity would only cost digits.
        capacity = min(w * c[i], 2.0 * n) if i < n - 1 else 0.0
        slope, intercept = a[i], capacity - before - a[i] * y[i]
        while left <= right and slope * knots[left, 0] + intercept <= 0:
            slope, intercept = slope + knots[left, 1], intercept + knots[left, 2]
            left += ONE
        lows[i] = low = -intercept / slope
        if i == n - 1:
            return
        fall, offset = -a[i], capacity - before + a[i] * y[i]
        while left <= right and fall * knots[right, 0] + offset <= 0:
            fall, offset = fall + knots[right, 1], offset + knots[right, 2]
            right -= ONE
        highs[i] = high = -offset / fall
        left, right, before = left - ONE, right + ONE, capacity
        knots[left, 0], knots[left, 1], knots[left, 2] = low, slope, intercept
        knots[right, 0], knots[right, 1], knots[right, 2] = high, fall, offset


@leaf
def _clip_backwards(problem: Problem, beta: Floats, theta: Floats) -> None:
    """Turn the intervals, held in `beta` and `theta`, into β and θ."""
    y, a, c, w = problem.y, problem.a, problem.c, problem.w[0]
    tie = ROUNDING_TIE * problem.resolution
    level, flow = beta[c.size], 0.0
    for back in range(c.size):
        e = unsigned(c.size - 1 - back)
        flow += a[e + ONE] * (level - y[e + ONE])
        if beta[e] > level + tie:
            level, theta[e], flow = beta[e], w, w * c[e]
        elif theta[e] < level - tie:
            level, theta[e], flow = theta[e], -w, -w * c[e]
        else:
            theta[e] = min(max(flow / c[e], -w), w)
        beta[e] = level
