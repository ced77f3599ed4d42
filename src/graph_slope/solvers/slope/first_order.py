"""The loop that ADMM and FISTA share: step, project, and stop once the support has settled."""

import numpy as np

from graph_slope._kernels.jit import inner, jit
from graph_slope._kernels.projection import project
from graph_slope._kernels.sorting import new_ranking
from graph_slope.solvers.certificate import slope_gap
from graph_slope.solvers.problem import Batch, Problem, problem_of
from graph_slope.solvers.regions import fuse, smallest_jump
from graph_slope.solvers.slope import admm, fista
from graph_slope.solvers.slope.preconditioner import Pattern, factorise, new_factor
from graph_slope.solvers.slope.state import ascend, copy, largest_mismatch, largest_move, new_state
from graph_slope.solvers.slope.uneven import edge_steps, new_blocks, project_unevenly
from graph_slope.typing import Floats

# As fractions of the resolution: differences up to FUSED count as zero, once the estimated error
# is under SETTLED. No false jump then remains, and no jump above the resolution is lost.
FUSED, SETTLED = 0.6, 0.3
DOUBT = 8  # Every jump that is kept must also be this many times the estimated error.
ROUNDING = 2e-16


@jit
def solve_first_order(batch: Batch, pattern: Pattern, fista_step: float) -> None:
    """Solve each signal by FISTA if given its step, or else by ADMM."""
    for s in range(len(batch.y)):
        if batch.interrupted[0]:
            return
        batch.gaps[s], batch.iterations[s], batch.converged[s] = _iterate(
            problem_of(batch, s), pattern, fista_step, batch.beta[s], batch.theta[s]
        )


@inner
def _iterate(
    problem: Problem, pattern: Pattern, fista_step: float, beta: Floats, theta: Floats
) -> tuple[float, int, bool]:
    p, w = theta.size, problem.w
    steps = np.empty(0) if fista_step else edge_steps(problem)
    state, ranking = new_state(problem, steps, beta, theta), new_ranking(p)
    factor, blocks = new_factor(pattern, beta.size, p), (new_blocks(steps), new_blocks(steps))
    tau = fista_step or admm.first_tau(problem, state)
    if fista_step:
        fista.match_primal(problem, state)
    else:
        factorise(pattern, problem.a, problem.c, state.drive, tau, factor)
    resolution, moved, t = problem.resolution, np.inf, 1.0
    working, review, iteration = p, 4, 0

    while True:
        iteration += 1
        last = iteration >= problem.max_iter or problem.interrupted[0]
        reviewing = last or iteration == review
        ascend(problem, state, tau)
        # Between reviews, edges that were fused by a wide margin stay out of the sort.
        size = p if reviewing else working
        if steps.size:
            survivors = project_unevenly(ranking, *blocks, theta, w, steps, size)
        else:
            survivors = project(ranking, theta, w, size)
        if survivors == working:
            working = p

        if reviewing:
            review += max(4, iteration // 12)
            working = p if fista_step else min(p, survivors + survivors // 20 + 5)
            moved, moved_before = largest_move(state), moved
            # What β has left to travel, were it to keep slowing at this rate.
            rate = min(max(moved / (moved_before + 1e-300), 0.4), 0.8)
            error = moved * rate / (1 - rate)
            # No step can undo the rounding of the sums in the projection.
            noise = ROUNDING * (32 + 40 * survivors * ranking.keys[survivors // 4] / tau)
            if error <= max(SETTLED * resolution, noise) or last:
                # β may also stand still while θ drifts towards breaking a false tie.
                error = max(error, 6 * largest_mismatch(problem, state, tau))
            if error <= max(SETTLED * resolution, noise) or last:
                copy(state.estimate, beta)
                fuse(problem, beta, max(FUSED * resolution, 2 * noise))
                # The error is only an estimate, so a jump that barely exceeds it needs more steps.
                margin = max(smallest_jump(problem, beta), FUSED * problem.resolution) / DOUBT
                settled = error <= max(min(margin, SETTLED * problem.resolution), noise)
                if settled or last:
                    # θ is a difference of larger numbers: this makes it feasible to rounding.
                    project(ranking, theta, w, p)
                    gap = slope_gap(problem, beta, theta, ranking)
                    if gap <= problem.gap_limit or last or resolution < noise / 1e3:
                        return gap, iteration, settled and gap <= problem.gap_limit
                resolution /= 2
            if not fista_step:
                tau = admm.adapt(problem, pattern, factor, state, tau, iteration)
            copy(state.estimate, state.old_estimate)

        if fista_step:
            t = fista.extrapolate(state, t)
            fista.match_primal(problem, state)
        else:
            admm.advance(problem, pattern, factor, state, tau)
