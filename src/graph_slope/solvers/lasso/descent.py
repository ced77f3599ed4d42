"""A quick guess at Graph-Lasso's solution: over-relaxed coordinate descent on the dual."""

import numpy as np

from graph_slope._kernels.jit import inner, unsigned
from graph_slope.solvers.problem import Problem, imbalance
from graph_slope.typing import Floats

SWEEPS, RELAXATION = 24, 1.7
# Consecutive edges often share a node; taking every 15th lets the processor overlap the updates.
STRIDE, BLOCK = 15, 480
# An unobserved node is held, this firmly, to where it stood a few sweeps ago.
ANCHOR, SWEEPS_PER_ANCHOR = 0.5, 4


@inner
def descend(problem: Problem, beta: Floats, theta: Floats, spare: Floats) -> None:
    """Improve θ in place, keeping it feasible, and set β to match."""
    tail, head, c, a = problem.tail, problem.head, problem.c, problem.a
    n, p, w = beta.size, c.size, problem.w[0]
    softness, gain = np.empty(n), np.empty(p)
    unobserved = 0
    for i in range(n):
        softness[i] = 1 / (a[i] if a[i] > 1e-6 else ANCHOR)
        unobserved += a[i] <= 1e-6
    for e in range(p):
        gain[e] = RELAXATION / (c[e] * (softness[tail[e]] + softness[head[e]]))
    for sweep in range(SWEEPS):
        if sweep == 0 or (unobserved and sweep % SWEEPS_PER_ANCHOR == 0):
            imbalance(problem, beta, theta, spare)
            for i in range(n):
                beta[i] += spare[i] * softness[i]
        for block in range(0, p, BLOCK):
            stop = unsigned(min(block + BLOCK, p))
            for first in range(block, min(block + STRIDE, p)):
                e = unsigned(first)
                while e < stop:
                    i, j, old = tail[e], head[e], theta[e]
                    at_i, at_j = beta[i], beta[j]
                    theta[e] = new = min(max(old + gain[e] * (at_i - at_j), -w), w)
                    sent = (new - old) * c[e]
                    beta[i], beta[j] = at_i - sent * softness[i], at_j + sent * softness[j]
                    e += unsigned(STRIDE)
