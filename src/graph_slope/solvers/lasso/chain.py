"""Graph-Lasso on a path: the taut string, a segment at a time (Condat, 2013), with weights."""

import numpy as np

from graph_slope._kernels.jit import ONE, jit, leaf, signed, unsigned
from graph_slope.solvers.certificate import lasso_gap
from graph_slope.solvers.problem import ROUNDING_TIE, Batch, Problem, problem_of
from graph_slope.typing import Floats, Indices

# Smooth signals make the method quadratic: past this many visits a node, it gives up.
MAX_VISITS = 100


@jit
def is_chain(tail: Indices, head: Indices) -> bool:
    """Whether the edges are (0, 1), (1, 2), (2, 3) and so on, in that order."""
    strays = 0
    for e in range(tail.size):
        strays += (tail[e] != e) | (head[e] != e + 1)
    return strays == 0


@jit
def solve_chain(batch: Batch, spare: Floats) -> None:
    for s in range(len(batch.y)):
        if batch.interrupted[0]:
            return
        problem, beta, theta = problem_of(batch, s), batch.beta[s], batch.theta[s]
        finished = _pull_taut(problem, beta, theta)
        signal = batch.signals[s]
        signal.gap, signal.iterations = lasso_gap(problem, beta, theta, spare), 1
        signal.converged = finished and signal.gap <= problem.gap_limit


@leaf
def _pull_taut(problem: Problem, beta: Floats, theta: Floats) -> bool:
    y, a, c, w = problem.y, problem.a, problem.c, problem.w[0]
    tie, last = ROUNDING_TIE * problem.resolution, unsigned(c.size)
    start, flow, level, visits_left = unsigned(0), 0.0, np.inf, MAX_VISITS * y.size
    while start <= last:
        # Grow the segment while some level keeps every flow within its capacity.
        total, mass, low, high = flow, 0.0, -np.inf, np.inf
        i = low_end = high_end = start
        while True:
            total, mass = total + a[i] * y[i], mass + a[i]
            capacity, share = w * c[i] if i < last else 0.0, 1 / mass
            floor, ceiling = (total - capacity) * share, (total + capacity) * share
            if (ceiling < low) | (floor > high):
                break
            low_end, high_end = i if floor >= low else low_end, i if ceiling <= high else high_end
            low, high = max(low, floor), min(high, ceiling)
            if i == last:
                break
            i += ONE
        # It ends at the edge that set the bound which has now failed.
        falls = ceiling < low
        end, height = (low_end, low) if falls else (high_end, high)
        level = level if abs(height - level) <= tie else height
        visits_left -= signed(i - start)
        while start < end:
            flow += a[start] * (y[start] - height)
            beta[start], theta[start] = level, min(max(flow / c[start], -w), w)
            start += ONE
        beta[end], start = level, end + ONE
        if end < last:
            theta[end] = w if falls else -w
            flow = theta[end] * c[end]
        if visits_left < 0:
            return False
    return True
