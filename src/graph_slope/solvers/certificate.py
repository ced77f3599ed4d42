"""The duality gap of β and a feasible θ, as a sum of terms in which nothing large cancels."""

import numpy as np

from graph_slope.arrays import Floats
from graph_slope.jit import inner, leaf
from graph_slope.solvers.problem import Problem, imbalance
from graph_slope.sorting import Ranking, rank


@leaf
def _fidelity_gap(problem: Problem, beta: Floats, theta: Floats, spare: Floats) -> float:
    """The data term's share of the gap. An unobserved node is confined to the range of y."""
    imbalance(problem, beta, theta, spare)
    gap = 0.0
    for i in range(beta.size):
        if problem.a[i]:
            gap += spare[i] * spare[i] / (2 * problem.a[i])
        else:
            gap += spare[i] * ((problem.high if spare[i] > 0 else problem.low) - beta[i])
    return gap


@leaf
def lasso_gap(problem: Problem, beta: Floats, theta: Floats, spare: Floats) -> float:
    gap, w = 0.0, problem.w[0]
    for e in range(theta.size):
        jump = problem.c[e] * (beta[problem.tail[e]] - beta[problem.head[e]])
        gap += w * abs(jump) - theta[e] * jump
    return gap + _fidelity_gap(problem, beta, theta, spare)


@inner
def slope_gap(problem: Problem, beta: Floats, theta: Floats, ranking: Ranking) -> float:
    jumps = np.empty(theta.size)
    for e in range(theta.size):
        jumps[e] = problem.c[e] * (beta[problem.tail[e]] - beta[problem.head[e]])
    rank(ranking, jumps, jumps.size)
    gap = 0.0
    for j in range(jumps.size):
        e = ranking.order[j]
        gap += ranking.keys[j] * (problem.w[j] - np.copysign(1.0, jumps[e]) * theta[e])
    return max(gap, 0.0) + _fidelity_gap(problem, beta, theta, np.empty(beta.size))
