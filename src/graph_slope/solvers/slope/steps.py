"""ADMM's steps, which follow one rule: θ and β should travel equally far, each in its own norm.

The rule sets the common step τ from sums over the graph. With uneven weights or unobserved nodes
the last errors sit on a few edges, so there it is also applied to each edge that stands out.
The constants bound τ times the mean degree, the "stiffness".
"""

import math

from graph_slope._kernels.jit import leaf, summing
from graph_slope.solvers.problem import Problem
from graph_slope.solvers.slope.state import State
from graph_slope.solvers.slope.uneven import Metric
from graph_slope.typing import Floats

MIN_STIFFNESS, MAX_FIRST_STIFFNESS = 2.0, 100.0
# Stiffness slows the errors on free edges, so it may grow only as the iterations add up.
MAX_STIFFNESS_PER_ITERATION = 5.0
# An edge's own step changes by at most this factor at a review, or the projection would be slow,
MAX_CHANGE = 5.0
# and it stays between its usual size and this many times that.
MAX_BOOST = 1e3
SLIGHT_TRAVEL = 0.1  # Of the edges' mean: an edge that travels less keeps about the step it has.
MIN_DAMPING, MAX_DAMPING = 0.05, 0.35  # How far r stays below 2.
DAMPED_STEPS = 40  # With uneven steps, the damping is at least this over the step count.


@summing
def first_step(problem: Problem, state: State) -> float:
    """Choose τ as a few times the size of the weights over that of the jumps, and set the drive."""
    weights = jumps = 1e-300
    for e in range(problem.c.size):
        weights += problem.w[e] * problem.w[e]
        jump = problem.c[e] * (state.beta[problem.tail[e]] - state.beta[problem.head[e]])
        jumps += jump * jump
    degree = _mean_degree(problem)
    stiffness = 3 * math.sqrt(weights / jumps) * degree
    tau = min(max(stiffness, _least_stiffness(problem)), MAX_FIRST_STIFFNESS) / degree
    for e in range(problem.c.size):
        state.drive[e] = tau * problem.c[e]
    return tau


@leaf
def relaxation(problem: Problem, tau: float, iteration: int, uneven: bool) -> float:
    """The faster the iteration can converge, the less overshoot it can afford.

    Once each edge has its own step, it can be fast at any τ, until its step count says otherwise.
    """
    damping = MIN_STIFFNESS / (tau * _mean_degree(problem))
    if uneven:
        damping = max(damping, DAMPED_STEPS / iteration)
    return 2 - min(max(damping, MIN_DAMPING), MAX_DAMPING)


@leaf
def change_of_step(
    problem: Problem, swept: Floats, state: State, tau: float, iteration: int
) -> float:
    """The factor that moves τ towards the value at which θ and β would travel equally far."""
    stiffness = tau * _mean_degree(problem)
    floor = _least_stiffness(problem) / stiffness
    ceiling = max(1.0, MAX_STIFFNESS_PER_ITERATION * iteration / stiffness)
    wanted = max(min(_travel_ratio(problem, swept, state), ceiling), floor)
    change = min(max(wanted**0.75, 0.25), 4.0)
    return 1.0 if 0.85 < change < 1.15 else change


@leaf
def rescale(state: State, change: float) -> None:
    for e in range(state.theta.size):
        _rescale_edge(state, e, change)


@summing
def rescale_each(problem: Problem, state: State, metric: Metric, change: float) -> None:
    """Follow τ's change, and balance the travel of each edge that moved more than slightly."""
    p, a, w, slight = problem.c.size, problem.a, problem.w[0], 1e-300
    for e in range(p):
        slight += SLIGHT_TRAVEL * _dual_travel(problem, state, e) / p
    for e in range(p):
        i, j, old = problem.tail[e], problem.head[e], metric.shares[e]
        primal = problem.c[e] * state.drive[e] * _end_moves(state, i, j)
        wanted = old * math.sqrt((_dual_travel(problem, state, e) + slight) / (primal + slight))
        # An edge should be as stiff as its lighter end, which the penalty holds too. An unobserved
        # end does best with ordinary steps.
        usual = (min(a[i] or 1.0, a[j] or 1.0) + w) / ((1 + w) * problem.c[e])
        wanted = min(max(wanted, usual), MAX_BOOST * usual)
        metric.shares[e] = share = min(max(wanted, old / MAX_CHANGE), old * MAX_CHANGE)
        metric.levels[e] *= change
        _rescale_edge(state, e, change * share / old)


@leaf
def _rescale_edge(state: State, e: int, factor: float) -> None:
    """Multiply an edge's step, so that the prox's own estimate of its jump stays as it is."""
    state.drive[e] *= factor
    state.s[e] = state.theta[e] + factor * (state.s[e] - state.theta[e])


@summing
def _travel_ratio(problem: Problem, swept: Floats, state: State) -> float:
    """How far θ has moved since the last review, over how far β has in the norm of M."""
    new, old, c = state.estimate, state.old_estimate, problem.c
    dual, exact, inexact = 0.0, 1e-300, 0.0
    for e in range(c.size):
        dual += _dual_travel(problem, state, e)
    for e in range(c.size):
        i, j = problem.tail[e], problem.head[e]
        stretch = (new[i] - old[i]) - (new[j] - old[j])
        exact += c[e] * state.drive[e] * stretch * stretch
    for i in range(new.size):
        inexact += swept[i] * (new[i] - old[i]) * (new[i] - old[i])
    return math.sqrt(dual / max(exact, inexact))


@summing
def _dual_travel(problem: Problem, state: State, e: int) -> float:
    move = state.theta[e] - state.old_theta[e]
    return move * move * problem.c[e] / state.drive[e]


@summing
def _end_moves(state: State, i: int, j: int) -> float:
    new, old = state.estimate, state.old_estimate
    one, other = new[i] - old[i], new[j] - old[j]
    return one * one + other * other


@summing
def _least_stiffness(problem: Problem) -> float:
    """Only the penalty moves an unobserved node, so a weak penalty needs softer edges."""
    lightest = 1.0
    for i in range(problem.a.size):
        lightest = min(lightest, problem.a[i])
    return MIN_STIFFNESS * min(lightest + problem.w[0], 1.0)


@leaf
def _mean_degree(problem: Problem) -> float:
    return max(2 * problem.c.size / problem.y.size, 1.0)
