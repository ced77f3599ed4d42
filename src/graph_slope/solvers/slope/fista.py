"""The paper's algorithm: FISTA on the dual, here with restart."""

import math

from graph_slope._kernels.jit import jit, leaf, summing
from graph_slope._kernels.projection import project
from graph_slope._kernels.sorting import new_ranking
from graph_slope.solvers.problem import Batch, Problem, imbalance, problem_of
from graph_slope.solvers.slope import stopping
from graph_slope.solvers.slope.state import State, ascend, copy, new_state


@jit
def solve_by_fista(batch: Batch, step: float) -> None:
    for s in range(len(batch.y)):
        problem, beta, signal = problem_of(batch, s), batch.beta[s], batch.signals[s]
        p = problem.c.size
        state, ranking = new_state(beta, batch.theta[s]), new_ranking(p)
        for e in range(p):
            state.drive[e] = step * problem.c[e]
        review, due = stopping.before_any_review(problem), stopping.steps_to_next_review(0)
        t, iteration = 1.0, 0
        while not batch.interrupted[0]:
            iteration += 1
            _match_primal(problem, state)
            ascend(problem, state)
            survivors = project(ranking, state.theta, problem.w, p)
            if iteration == min(due, batch.max_iter):
                rounding = stopping.rounding_error(ranking, survivors, step)
                last = iteration == batch.max_iter
                review = stopping.review(problem, state, ranking, review, rounding, last, beta)
                if review.finished:
                    break
                due += stopping.steps_to_next_review(iteration)
                copy(state.estimate, state.old_estimate)
            t = _extrapolate(state, t)
        signal.gap, signal.iterations, signal.converged = review.gap, iteration, review.converged


@summing
def _extrapolate(state: State, t: float) -> float:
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
def _match_primal(problem: Problem, state: State) -> None:
    """β = y − Ds, with the weights."""
    beta = state.beta
    imbalance(problem, problem.y, state.s, beta)
    for i in range(beta.size):
        state.estimate[i] = beta[i] = problem.y[i] + beta[i] / problem.a[i]
