"""The stopping rule: a fit is finished once its support has settled and its gap is small enough.

Every few steps a review estimates the error in β from how far β has moved. If that is a small part
of the resolution, differences under the resolution are fused, and the gap is computed there.
"""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.jit import inner, leaf, summing
from graph_slope._kernels.projection import project
from graph_slope._kernels.sorting import Ranking
from graph_slope.solvers.certificate import slope_gap
from graph_slope.solvers.problem import Problem
from graph_slope.solvers.regions import fuse, smallest_jump
from graph_slope.solvers.slope.state import State, copy
from graph_slope.typing import Floats

# As fractions of the resolution: differences up to FUSED count as zero, once the estimated error
# is under SETTLED. No false jump then remains, and no jump above the resolution is lost.
FUSED, SETTLED = 0.6, 0.3
DOUBT = 8  # Every jump that is kept must also be this many times the estimated error.
ROUNDING = 2e-16


class Review(NamedTuple):
    """What a review found, and what the next one needs of it."""

    finished: bool
    converged: bool
    gap: float
    moved: float  # The most that any node moved since the review before.
    resolution: float  # Halved whenever a fit that looked settled fails its checks.


@leaf
def before_any_review(problem: Problem) -> Review:
    return Review(
        finished=False, converged=False, gap=np.inf, moved=np.inf, resolution=problem.resolution
    )


@leaf
def steps_to_next_review(iteration: int) -> int:
    return max(4, iteration // 16)


@inner
def review(
    problem: Problem,
    state: State,
    ranking: Ranking,
    previous: Review,
    rounding: float,
    last: bool,
    beta: Floats,
) -> Review:
    """Judge the state; if it is finished, or this is the `last` step, leave the fit in `beta`."""
    moved, resolution = _largest_move(state), previous.resolution
    # What β has left to travel, were it to keep slowing at this rate.
    rate = min(max(moved / (previous.moved + 1e-300), 0.4), 0.8)
    error, allowed = moved * rate / (1 - rate), max(SETTLED * resolution, rounding)
    if error <= allowed or last:
        # β may also stand still while θ drifts towards breaking a false tie.
        error = max(error, 6 * _largest_mismatch(problem, state))
    finished, converged, gap = last, False, np.inf
    if error <= allowed or last:
        copy(state.estimate, beta)
        fuse(problem, beta, max(FUSED * resolution, 2 * rounding))
        # The error is only an estimate, so a jump that barely exceeds it needs more steps.
        margin = max(smallest_jump(problem, beta), FUSED * problem.resolution) / DOUBT
        settled = error <= max(min(margin, SETTLED * problem.resolution), rounding)
        if settled or last:
            # θ is a difference of larger numbers: this makes it feasible to rounding.
            project(ranking, state.theta, problem.w, problem.w.size)
            gap = slope_gap(problem, beta, state.theta, ranking)
            converged = settled and gap <= problem.gap_limit
            finished = converged or last or resolution < rounding / 1e3
        resolution /= 2
    return Review(
        finished=finished, converged=converged, gap=gap, moved=moved, resolution=resolution
    )


@leaf
def rounding_error(ranking: Ranking, survivors: int, step: float) -> float:
    """The error in β that no step can undo, as it comes from the sums in the projection."""
    return ROUNDING * (32 + 40 * survivors * ranking.keys[survivors // 4] / step)


@summing
def _largest_move(state: State) -> float:
    moved = 0.0
    for i in range(state.estimate.size):
        moved = max(moved, abs(state.estimate[i] - state.old_estimate[i]))
    return moved


@summing
def _largest_mismatch(problem: Problem, state: State) -> float:
    """The most that the estimate and the prox disagree about the difference on an edge."""
    beta, estimate, mismatch = state.beta, state.estimate, 0.0
    for e in range(problem.c.size):
        i, j = problem.tail[e], problem.head[e]
        overshoot = (beta[i] - estimate[i]) - (beta[j] - estimate[j])
        disagreement = abs((state.s[e] - state.theta[e]) / state.drive[e] + overshoot)
        # A very light edge cannot move β, whatever its θ.
        mismatch = max(mismatch, min(disagreement, 10 * problem.c[e] * problem.w[0]))
    return mismatch
