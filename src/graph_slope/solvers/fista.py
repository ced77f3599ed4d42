"""The paper's algorithm: FISTA on the dual, here with restart."""

import math

from graph_slope.arrays import Floats
from graph_slope.jit import leaf, summing
from graph_slope.solvers.problem import Problem, imbalance


@summing
def extrapolate(theta: Floats, previous: Floats, ahead: Floats, t: float) -> float:
    """Move `ahead` on from θ by the momentum, dropped if the step turned against it; return t."""
    turn = 0.0
    for e in range(theta.size):
        turn += (ahead[e] - theta[e]) * (theta[e] - previous[e])
    t = 1.0 if turn > 0 else t
    next_t = (1 + math.sqrt(1 + 4 * t * t)) / 2
    for e in range(theta.size):
        ahead[e] = theta[e] + (t - 1) / next_t * (theta[e] - previous[e])
        previous[e] = theta[e]
    return next_t


@leaf
def match_primal(problem: Problem, theta: Floats, beta: Floats) -> None:
    """β = y − Dθ, with the weights."""
    imbalance(problem, problem.y, theta, beta)
    for i in range(beta.size):
        beta[i] = problem.y[i] + beta[i] / problem.a[i]
