"""The duality gap of β and a feasible θ, as a sum of terms in which nothing large cancels."""

import numpy as np

from graph_slope._kernels.jit import inner, summing
from graph_slope._kernels.sorting import Ranking, rank
from graph_slope.solvers.problem import Problem, imbalance
from graph_slope.typing import Floats


@summing
def _fidelity_gap(problem: Problem, beta: Floats, imbalances: Floats) -> float:
    """The data term's share of the gap: what each node would gain by following its imbalance.

    It need not leave the range of y, which bounds the share of nodes with little or no weight.
    """
    gap = 0.0
    for i in range(beta.size):
        force, a = imbalances[i], problem.a[i]
        move = min(max(force / max(a, 1e-300), problem.low - beta[i]), problem.high - beta[i])
        gap += move * (force - a * move / 2)
    return gap


@summing
def lasso_gap(problem: Problem, beta: Floats, theta: Floats, spare: Floats) -> float:
    tail, head, c = problem.tail, problem.head, problem.c
    gap, w = 0.0, problem.w[0]
    for e in range(theta.size):
        jump = c[e] * (beta[tail[e]] - beta[head[e]])
        gap += jump * (np.copysign(w, jump) - theta[e])
    imbalance(problem, beta, theta, spare)
    return gap + _fidelity_gap(problem, beta, spare)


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
    imbalances = np.empty(beta.size)
    imbalance(problem, beta, theta, imbalances)
    return max(gap, 0.0) + _fidelity_gap(problem, beta, imbalances)
