"""The vectors that ADMM and FISTA share, and the half of a step that they have in common."""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.jit import inner, leaf
from graph_slope.solvers.problem import Problem
from graph_slope.typing import Floats


class State(NamedTuple):
    """Each iteration sets θ = Π(s + drive ⊙ Dᵀβ), then moves s and β."""

    drive: Floats  # Each edge's step, times its weight c.
    theta: Floats
    s: Floats
    beta: Floats
    estimate: Floats  # β without its overshoot, which is the better guess at the solution.
    old_theta: Floats
    old_estimate: Floats


@inner
def new_state(beta: Floats, theta: Floats) -> State:
    """Start from β and θ. The state works on θ itself, and on copies of β."""
    return State(
        drive=np.empty(theta.size),
        theta=theta,
        s=_copy_of(theta),
        beta=_copy_of(beta),
        estimate=_copy_of(beta),
        old_theta=_copy_of(theta),
        old_estimate=_copy_of(beta),
    )


@inner
def _copy_of(source: Floats) -> Floats:
    target = np.empty(source.size)
    copy(source, target)
    return target


@leaf
def copy(source: Floats, target: Floats) -> None:
    """`target[:] = source`, which numba is slow to compile and to run."""
    for i in range(source.size):
        target[i] = source[i]


@leaf
def ascend(problem: Problem, state: State) -> None:
    """Set θ to the point that is about to be projected."""
    tail, head, beta = problem.tail, problem.head, state.beta
    for e in range(tail.size):
        state.theta[e] = state.s[e] + state.drive[e] * (beta[tail[e]] - beta[head[e]])
