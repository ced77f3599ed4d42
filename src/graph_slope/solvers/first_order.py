"""The loop that ADMM and FISTA share: step, project, and stop once the support has settled."""

import math

import numpy as np

from graph_slope.arrays import Floats
from graph_slope.jit import inner, jit, leaf
from graph_slope.projection import project
from graph_slope.solvers import admm, fista
from graph_slope.solvers.certificate import slope_gap
from graph_slope.solvers.preconditioner import Pattern, factorise, new_factor
from graph_slope.solvers.problem import Batch, Problem, copy, problem_of
from graph_slope.solvers.regions import fuse
from graph_slope.sorting import Ranking, new_ranking

# As fractions of the resolution: differences up to FUSED count as zero, once the estimated error
# is under SETTLED. No false jump then remains, and no jump above the resolution is lost.
FUSED, SETTLED = 0.6, 0.3
ROUNDING = 2e-16


@jit
def solve_first_order(batch: Batch, pattern: Pattern, fista_step: float) -> None:
    """Solve each signal by FISTA if it is given a step, and by ADMM otherwise."""
    for s in range(len(batch.y)):
        batch.gaps[s], batch.iterations[s], batch.converged[s] = _iterate(
            problem_of(batch, s), pattern, fista_step, batch.beta[s], batch.theta[s]
        )


@inner
def _iterate(
    problem: Problem, pattern: Pattern, fista_step: float, solution: Floats, theta: Floats
) -> tuple[float, int, bool]:
    n, p = solution.size, theta.size
    ranking, factor = new_ranking(p), new_factor(pattern, n, p)
    beta, estimate, old_estimate = np.empty(n), np.empty(n), np.empty(n)
    s, old_theta, previous = np.empty(p), np.empty(p), np.empty(p if fista_step else 0)
    for point in (beta, estimate, old_estimate):
        copy(solution, point)
    for point in (s, old_theta, previous):
        copy(theta[: point.size], point)
    if fista_step:
        tau = fista_step
        fista.match_primal(problem, s, beta)
    else:
        tau = admm.first_tau(problem, beta)
        factorise(pattern, problem.a, problem.c, tau, factor)
    resolution, moved_before, t = problem.resolution, np.inf, 1.0
    working, review, iteration = p, 4, 0

    while True:
        iteration += 1
        last = iteration >= problem.max_iter or problem.interrupted[0]
        reviewing = last or iteration == review
        _ascend(problem, beta, s, tau, theta)
        # Between reviews, edges that were fused by a wide margin stay out of the sort.
        survivors = project(ranking, theta, problem.w, p if reviewing else working)
        if survivors == working:
            working = p

        if reviewing:
            review += max(4, iteration // 12)
            working = p if fista_step else min(p, survivors + survivors // 20 + 5)
            moved, mismatch, primal, dual = _progress(
                problem, beta, s, tau, theta, estimate, old_estimate, old_theta
            )
            # What β has left to travel, were it to keep slowing at this rate.
            rate = min(max(moved / (moved_before + 1e-300), 0.4), 0.8)
            error, moved_before = max(moved * rate / (1 - rate), 6 * mismatch), moved
            noise = ROUNDING * (32 + 8 * survivors * ranking.keys[survivors // 4] / tau)
            if last or error <= max(SETTLED * resolution, noise):
                copy(estimate, solution)
                fuse(problem, solution, max(FUSED * resolution, 2 * noise))
                gap = _certify(problem, ranking, solution, theta)
                settled = error <= max(SETTLED * problem.resolution, noise)
                if last or gap <= problem.gap_limit or resolution < noise / 1e3:
                    return gap, iteration, settled and gap <= problem.gap_limit
                resolution /= 4
            if not fista_step:
                old_tau, tau = tau, admm.next_tau(problem, tau, dual, primal, iteration)
                if tau != old_tau:
                    factorise(pattern, problem.a, problem.c, tau, factor)
                    for e in range(p):
                        s[e] = theta[e] + tau / old_tau * (s[e] - theta[e])

        if fista_step:
            t = fista.extrapolate(theta, previous, s, t)
            fista.match_primal(problem, s, beta)
            copy(beta, estimate)
        else:
            r = admm.relaxation(problem, tau)
            admm.advance(problem, pattern, factor, r, theta, s, beta, estimate)


@leaf
def _ascend(problem: Problem, beta: Floats, s: Floats, tau: float, theta: Floats) -> None:
    tail, head, c = problem[:3]
    for e in range(c.size):
        theta[e] = s[e] + tau * c[e] * (beta[tail[e]] - beta[head[e]])


@leaf
def _progress(
    problem: Problem,
    beta: Floats,
    s: Floats,
    tau: float,
    theta: Floats,
    estimate: Floats,
    old_estimate: Floats,
    old_theta: Floats,
) -> tuple[float, float, float, float]:
    """Compare with the last review, and remember this one.

    Returns the largest move of a node, the largest disagreement between an edge's difference and
    the prox's, and the distances that β (weighted by degree) and θ travelled.
    """
    tail, head, c = problem[:3]
    moved = mismatch = primal = dual = 0.0
    for e in range(c.size):
        i, j = tail[e], head[e]
        move_i, move_j = estimate[i] - old_estimate[i], estimate[j] - old_estimate[j]
        primal += c[e] * c[e] * (move_i * move_i + move_j * move_j)
        dual += (theta[e] - old_theta[e]) ** 2
        old_theta[e] = theta[e]
        overshoot = (beta[i] - estimate[i]) - (beta[j] - estimate[j])
        mismatch = max(mismatch, abs((s[e] - theta[e]) / (tau * c[e]) + overshoot))
    for i in range(beta.size):
        moved = max(moved, abs(estimate[i] - old_estimate[i]))
        old_estimate[i] = estimate[i]
    return moved, mismatch, math.sqrt(primal), math.sqrt(dual)


@inner
def _certify(problem: Problem, ranking: Ranking, beta: Floats, theta: Floats) -> float:
    # θ came from a difference of larger numbers, so project once more to be feasible to rounding.
    project(ranking, theta, problem.w, theta.size)
    return slope_gap(problem, beta, theta, ranking)
