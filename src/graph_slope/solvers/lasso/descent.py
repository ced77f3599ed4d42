"""A quick guess at Graph-Lasso's solution: over-relaxed coordinate descent on the dual."""

import numpy as np

from graph_slope._kernels.jit import inner, leaf, unsigned
from graph_slope.solvers.problem import Problem, imbalance
from graph_slope.typing import Floats

RELAXATION = 1.7
# Descent goes on, a few sweeps at a time, until few of the saturated edges still change.
SWEEPS_PER_ROUND, MAX_ROUNDS, SETTLED = 4, 16, 0.03
# Consecutive edges often share a node; taking every 15th lets the processor overlap the updates.
STRIDE, BLOCK = 15, 480
# An unobserved node is held, this firmly, to where it stood at the start of the round.
ANCHOR = 0.5


@inner
def descend(problem: Problem, beta: Floats, theta: Floats, spare: Floats) -> None:
    """Improve θ in place, keeping it feasible, and set β to match."""
    tail, head, c, a = problem.tail, problem.head, problem.c, problem.a
    n, p, w = beta.size, c.size, problem.w[0]
    softness, gain = np.empty(n), np.empty(p)
    saturated, unobserved = np.empty(p, np.bool_), 0
    for i in range(n):
        softness[i] = 1 / (a[i] if a[i] > 1e-6 else ANCHOR)
        unobserved += a[i] <= 1e-6
    for e in range(p):
        gain[e] = RELAXATION / (c[e] * (softness[tail[e]] + softness[head[e]]))
        saturated[e] = False
    for turn in range(MAX_ROUNDS):
        if turn == 0 or unobserved:
            imbalance(problem, beta, theta, spare)
            for i in range(n):
                beta[i] += spare[i] * softness[i]
        for _ in range(SWEEPS_PER_ROUND):
            _sweep(problem, softness, gain, beta, theta)
        count = changes = 0
        for e in range(p):
            now = abs(theta[e]) == w
            count, changes, saturated[e] = count + now, changes + (now != saturated[e]), now
        if changes <= SETTLED * count:
            break


@leaf
def _sweep(problem: Problem, softness: Floats, gain: Floats, beta: Floats, theta: Floats) -> None:
    p, w = theta.size, problem.w[0]
    for block in range(0, p, BLOCK):
        stop = unsigned(min(block + BLOCK, p))
        for first in range(block, min(block + STRIDE, p)):
            e = unsigned(first)
            while e < stop:
                i, j, old = problem.tail[e], problem.head[e], theta[e]
                at_i, at_j = beta[i], beta[j]
                theta[e] = new = min(max(old + gain[e] * (at_i - at_j), -w), w)
                sent = (new - old) * problem.c[e]
                beta[i], beta[j] = at_i - sent * softness[i], at_j + sent * softness[j]
                e += unsigned(STRIDE)
