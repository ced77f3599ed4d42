"""The vectors of a first-order method, and how far they are from rest."""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.jit import inner, leaf, summing
from graph_slope.solvers.problem import Problem
from graph_slope.typing import Floats


class State(NamedTuple):
    """Each iteration sets θ = Π(s + τ · drive ⊙ Dᵀβ), then moves s and β."""

    drive: Floats  # Each edge's weight c, times its own step if it has one.
    theta: Floats
    s: Floats
    beta: Floats
    estimate: Floats  # β without its overshoot, which is the better guess at the solution.
    old_theta: Floats
    old_estimate: Floats


@inner
def new_state(problem: Problem, steps: Floats, beta: Floats, theta: Floats) -> State:
    drive = np.empty(steps.size) if steps.size else problem.c
    for e in range(steps.size):
        drive[e] = steps[e] * problem.c[e]
    return State(drive, theta, theta.copy(), beta.copy(), beta.copy(), theta.copy(), beta.copy())


@leaf
def copy(source: Floats, target: Floats) -> None:
    """`target[:] = source`, which numba is slow to compile and to run."""
    for i in range(source.size):
        target[i] = source[i]


@leaf
def ascend(problem: Problem, state: State, tau: float) -> None:
    """Set θ to the point that is about to be projected."""
    tail, head = problem[:2]
    drive, theta, s, beta = state[:4]
    for e in range(theta.size):
        theta[e] = s[e] + tau * drive[e] * (beta[tail[e]] - beta[head[e]])


@summing
def largest_move(state: State) -> float:
    moved = 0.0
    for i in range(state.estimate.size):
        moved = max(moved, abs(state.estimate[i] - state.old_estimate[i]))
    return moved


@summing
def largest_mismatch(problem: Problem, state: State, tau: float) -> float:
    """The most that the estimate and the prox disagree about the difference on an edge."""
    tail, head, c = problem[:3]
    drive, theta, s, beta, estimate = state[:5]
    mismatch = 0.0
    for e in range(c.size):
        i, j = tail[e], head[e]
        overshoot = (beta[i] - estimate[i]) - (beta[j] - estimate[j])
        disagreement = abs((s[e] - theta[e]) / (tau * drive[e]) + overshoot)
        # A very light edge cannot move β, whatever its θ.
        mismatch = max(mismatch, min(disagreement, 10 * c[e] * problem.w[0]))
    return mismatch
