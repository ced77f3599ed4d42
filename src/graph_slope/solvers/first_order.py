"""The loop that ADMM and FISTA share: step, project, and stop once the support has settled."""

import numpy as np

from graph_slope.arrays import Floats
from graph_slope.jit import inner, jit, leaf, summing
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
            moved = _largest_move(estimate, old_estimate)
            # What β has left to travel, were it to keep slowing at this rate.
            rate = min(max(moved / (moved_before + 1e-300), 0.4), 0.8)
            error, moved_before = moved * rate / (1 - rate), moved
            noise = ROUNDING * (32 + 8 * survivors * ranking.keys[survivors // 4] / tau)
            if error <= max(SETTLED * resolution, noise) or last:
                # β may also stand still while θ drifts towards breaking a false tie.
                error = max(error, 6 * _mismatch(problem, beta, s, tau, theta, estimate))
            if error <= max(SETTLED * resolution, noise) or last:
                copy(estimate, solution)
                fuse(problem, solution, max(FUSED * resolution, 2 * noise))
                gap = _certify(problem, ranking, solution, theta)
                settled = error <= max(SETTLED * problem.resolution, noise)
                if last or gap <= problem.gap_limit or resolution < noise / 1e3:
                    return gap, iteration, settled and gap <= problem.gap_limit
                resolution /= 4
            if not fista_step:
                ratio = admm.travel(problem, pattern, theta, old_theta, estimate, old_estimate)
                old_tau, tau = tau, admm.next_tau(problem, tau, ratio, iteration)
                if tau != old_tau:
                    factorise(pattern, problem.a, problem.c, tau, factor)
                    for e in range(p):
                        s[e] = theta[e] + tau / old_tau * (s[e] - theta[e])
            copy(estimate, old_estimate)
            copy(theta, old_theta)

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


@summing
def _mismatch(
    problem: Problem, beta: Floats, s: Floats, tau: float, theta: Floats, estimate: Floats
) -> float:
    """The largest disagreement between the estimate's difference on an edge and the prox's."""
    tail, head, c = problem[:3]
    mismatch = 0.0
    for e in range(c.size):
        i, j = tail[e], head[e]
        overshoot = (beta[i] - estimate[i]) - (beta[j] - estimate[j])
        mismatch = max(mismatch, abs((s[e] - theta[e]) / (tau * c[e]) + overshoot))
    return mismatch


@summing
def _largest_move(now: Floats, before: Floats) -> float:
    moved = 0.0
    for i in range(now.size):
        moved = max(moved, abs(now[i] - before[i]))
    return moved


@inner
def _certify(problem: Problem, ranking: Ranking, beta: Floats, theta: Floats) -> float:
    # θ came from a difference of larger numbers, so project once more to be feasible to rounding.
    project(ranking, theta, problem.w, theta.size)
    return slope_gap(problem, beta, theta, ranking)
