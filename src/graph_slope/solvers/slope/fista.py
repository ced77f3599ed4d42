"""The paper's algorithm: FISTA on the dual, here with restart."""

import math

from graph_slope._kernels.jit import leaf, summing
from graph_slope.solvers.problem import Problem, imbalance
from graph_slope.solvers.slope.state import State


@summing
def extrapolate(state: State, t: float) -> float:
    """Move s on from θ by the momentum, dropped if the step turned against it; return the new t."""
    theta, s, previous = state.theta, state.s, state.old_theta
    turn = 0.0
    for e in range(theta.size):
        turn += (s[e] - theta[e]) * (theta[e] - previous[e])
    t = 1.0 if turn > 0 else t
    next_t = (1 + math.sqrt(1 + 4 * t * t)) / 2
    for e in range(theta.size):
        s[e] = theta[e] + (t - 1) / next_t * (theta[e] - previous[e])
        previous[e] = theta[e]
    return next_t


@leaf
def match_primal(problem: Problem, state: State) -> None:
    """β = y − Ds, with the weights."""
    beta = state.beta
    imbalance(problem, problem.y, state.s, beta)
    for i in range(beta.size):
        state.estimate[i] = beta[i] = problem.y[i] + beta[i] / problem.a[i]
