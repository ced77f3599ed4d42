"""Over-relaxed ADMM with a proximal term, in its primal-dual form. With θ = Π(s + τ c ⊙ Dᵀβ):

    β ← β + r M⁻¹ [a ⊙ (y − β) − D(c ⊙ (2θ − s))]        s ← s + r (θ − s)

It converges for any steps τ > 0, any r in (0, 2) and any M ⪰ diag(a) + D diag(τc²) Dᵀ.
`steps` chooses τ and r, which set its speed alone.
"""

from graph_slope._kernels.jit import jit, leaf, unsigned
from graph_slope._kernels.projection import project
from graph_slope._kernels.sorting import new_ranking
from graph_slope.solvers.problem import Batch, Problem, problem_of
from graph_slope.solvers.slope import steps, stopping
from graph_slope.solvers.slope.preconditioner import (
    DENSE,
    Pattern,
    Preconditioner,
    factorise,
    new_preconditioner,
    precondition,
)
from graph_slope.solvers.slope.state import State, ascend, copy, new_state
from graph_slope.solvers.slope.uneven import new_metric, project_unevenly
from graph_slope.typing import Floats


@jit
def solve_by_admm(batch: Batch, pattern: Pattern, uneven_from: int | None) -> None:
    """Give each edge its own step from iteration `uneven_from` on; None spares compiling that."""
    for s in range(len(batch.y)):
        problem, beta, signal = problem_of(batch, s), batch.beta[s], batch.signals[s]
        n, p = beta.size, problem.c.size
        state, ranking = new_state(beta, batch.theta[s]), new_ranking(p)
        tau = steps.first_step(problem, state)
        if uneven_from is not None:
            metric = new_metric(p)
        preconditioner = new_preconditioner(pattern, n, p)
        factorise(pattern, problem.a, problem.c, state.drive, preconditioner)
        review, due = stopping.before_any_review(problem), stopping.steps_to_next_review(0)
        working, iteration, uneven = p, 0, False
        while not batch.interrupted[0]:
            iteration += 1
            reviewing = iteration == min(due, batch.max_iter)
            ascend(problem, state)
            # Between reviews, edges that were fused by a wide margin stay out of the sort.
            size = p if reviewing else working
            if uneven_from is not None and uneven:
                survivors = project_unevenly(ranking, metric, state.theta, problem.w, size)
            else:
                survivors = project(ranking, state.theta, problem.w, size)
            if survivors == working:
                working = p
            if reviewing:
                rounding = stopping.rounding_error(ranking, survivors, tau)
                last = iteration == batch.max_iter
                review = stopping.review(problem, state, ranking, review, rounding, last, beta)
                if review.finished:
                    break
                due += stopping.steps_to_next_review(iteration)
                working = min(p, survivors + survivors // 20 + 5)
                change = steps.change_of_step(problem, preconditioner.swept, state, tau, iteration)
                tau *= change
                if uneven_from is not None and uneven:
                    steps.rescale_each(problem, state, metric, change)
                elif change != 1:
                    steps.rescale(state, change)
                if uneven or change != 1:
                    factorise(pattern, problem.a, problem.c, state.drive, preconditioner)
                if uneven_from is not None:
                    uneven = iteration >= uneven_from
                copy(state.theta, state.old_theta)
                copy(state.estimate, state.old_estimate)
            r = steps.relaxation(problem, tau, iteration, uneven)
            _advance(problem, pattern, preconditioner, state, r)
        signal.gap, signal.iterations, signal.converged = review.gap, iteration, review.converged


@leaf
def _advance(
    problem: Problem, pattern: Pattern, preconditioner: Preconditioner, state: State, r: float
) -> None:
    beta, p = state.beta, problem.c.size
    move = state.estimate  # Its room serves until it is set, at the end.
    for i in range(beta.size):
        move[i] = problem.a[i] * (problem.y[i] - beta[i])
    # On a dense graph each edge would wait for the last, at the same node: take four far apart.
    quarter = p // 4 if p > DENSE * beta.size else 0
    for first in range(quarter):
        for lane in range(4):
            _send(problem, state, unsigned(first + lane * quarter), r, move)
    for e in range(unsigned(4 * quarter), unsigned(p)):
        _send(problem, state, e, r, move)
    precondition(pattern, preconditioner, move)
    for i in range(beta.size):
        state.estimate[i], beta[i] = beta[i] + move[i], beta[i] + r * move[i]


@leaf
def _send(problem: Problem, state: State, e: int, r: float, move: Floats) -> None:
    """Move s on one edge, and take the flow c(2θ − s) from its tail to its head."""
    i, j, change = problem.tail[e], problem.head[e], state.theta[e] - state.s[e]
    flow = problem.c[e] * (state.theta[e] + change)
    state.s[e] += r * change
    move[i] -= flow
    move[j] += flow
