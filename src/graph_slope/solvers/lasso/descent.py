"""A quick guess at Graph-Lasso's solution: over-relaxed coordinate descent on the dual."""

import numpy as np

from graph_slope._kernels.jit import inner, leaf, signed, unsigned
from graph_slope.solvers.problem import Problem, imbalance
from graph_slope.typing import Floats, Indices

RELAXATION = 1.7
# Descent goes on, a few sweeps at a time, until few edges still become or stop being saturated:
# these shares of the saturated edges, and of all edges.
SWEEPS_PER_ROUND, MAX_ROUNDS, SETTLED, NEGLIGIBLE = 4, 16, 0.03, 0.004
SATURATED = 1 - 1e-9  # Of w, since rounding stirs an edge that is only just full.
# Descent settles slowly around hubs, while their short paths make cuts cheap. So the rounds after
# the first are at most this number over the mean degree at the end of an edge.
HUB = 400
# Consecutive edges often share a node; taking every 15th lets the processor overlap the updates.
STRIDE, BLOCK = 15, 480
# An unobserved node is held, this firmly, to where it stood at the start of the round.
ANCHOR = 0.5


@inner
def descend(problem: Problem, starts: Indices, beta: Floats, theta: Floats, spare: Floats) -> None:
    """Improve θ in place, keeping it feasible, and set β to match."""
    tail, head, c, a = problem.tail, problem.head, problem.c, problem.a
    n, p, w = beta.size, c.size, problem.w[0]
    softness, gain = np.empty(n), np.empty(p)
    saturated, unobserved, weighted, crowding = np.empty(p, np.bool_), 0, 0, 1
    for i in range(n):
        softness[i] = 1 / (a[i] if a[i] > 1e-6 else ANCHOR)
        unobserved += a[i] <= 1e-6
        weighted += a[i] != 1
        degree = signed(starts[i + 1]) - signed(starts[i])
        crowding += degree * degree
    for e in range(p):
        saturated[e] = abs(theta[e]) >= SATURATED * w
        weighted += c[e] != 1
    for e in range(p if weighted else 0):
        gain[e] = RELAXATION / (c[e] * (softness[tail[e]] + softness[head[e]]))
    for turn in range(min(MAX_ROUNDS, 1 + HUB * 2 * p // crowding)):
        if turn == 0 or unobserved:
            imbalance(problem, beta, theta, spare)
            for i in range(n):
                beta[i] += spare[i] * softness[i]
        for _ in range(SWEEPS_PER_ROUND):
            _sweep(problem, softness, gain, weighted > 0, beta, theta)
        count = changes = 0
        for e in range(p):
            now = abs(theta[e]) >= SATURATED * w
            count, changes, saturated[e] = count + now, changes + (now != saturated[e]), now
        if changes <= SETTLED * count + NEGLIGIBLE * p:
            break


@leaf
def _sweep(
    problem: Problem, softness: Floats, gain: Floats, weighted: bool, beta: Floats, theta: Floats
) -> None:
    p, w = theta.size, problem.w[0]
    for block in range(0, p, BLOCK):
        stop = unsigned(min(block + BLOCK, p))
        for first in range(block, min(block + STRIDE, p)):
            e = unsigned(first)
            while e < stop:
                i, j, old = problem.tail[e], problem.head[e], theta[e]
                at_i, at_j = beta[i], beta[j]
                if weighted:
                    step, c = gain[e], problem.c[e]
                    give_i, give_j = c * softness[i], c * softness[j]
                else:  # Reading weights that are all 1 would take much of the time.
                    step, give_i, give_j = RELAXATION / 2, 1.0, 1.0
                theta[e] = new = min(max(old + step * (at_i - at_j), -w), w)
                beta[i], beta[j] = at_i - (new - old) * give_i, at_j + (new - old) * give_j
                e += unsigned(STRIDE)
