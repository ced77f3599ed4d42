"""What the kernels see: ½ Σ a_i (y_i − β_i)² + ‖c ⊙ Dᵀβ‖_w, with y, a and c of order 1."""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.jit import inner, leaf
from graph_slope.typing import Bools, Floats, Indices, Integers

# Exact solvers take differences below this fraction of the resolution for rounded ties.
ROUNDING_TIE = 1e-3


class Problem(NamedTuple):
    tail: Indices
    head: Indices
    c: Floats
    y: Floats  # Centred, within [−1, 1], and 0 where unobserved.
    a: Floats
    w: Floats  # One weight per edge, or a single one for Graph-Lasso.
    low: float  # The range of y, which holds a minimiser.
    high: float
    gap_limit: float
    resolution: float  # The smallest jump that must be found.
    max_iter: int
    interrupted: Bools


class Batch(NamedTuple):
    """Signals on one graph, a row each. `beta` and `theta` hold the start, then the solution."""

    tail: Indices
    head: Indices
    c: Floats
    y: Floats
    a: Floats  # A single row where all signals share it.
    w: Floats
    limits: Floats  # For each signal: the factor on w, then Problem's four scalars.
    max_iter: int
    interrupted: Bools
    beta: Floats
    theta: Floats
    gaps: Floats
    iterations: Integers
    converged: Bools

    def rows(self, start: int, stop: int) -> "Batch":
        """A view of some of the signals."""
        names = ["y", "limits", "beta", "theta", "gaps", "iterations", "converged"]
        names += ["a"] if len(self.a) > 1 else []
        return self._replace(**{name: getattr(self, name)[start:stop] for name in names})


@inner
def problem_of(batch: Batch, s: int) -> Problem:
    limits, w = batch.limits[s], np.empty(batch.w.size)
    for j in range(w.size):
        w[j] = batch.w[j] * limits[0]
    y, a = batch.y[s], batch.a[min(s, len(batch.a) - 1)]
    scalars = (limits[1], limits[2], limits[3], limits[4], batch.max_iter, batch.interrupted)
    return Problem(batch.tail, batch.head, batch.c, y, a, w, *scalars)


@leaf
def imbalance(problem: Problem, beta: Floats, theta: Floats, out: Floats) -> None:
    """out = a ⊙ (y − β) − D(c ⊙ θ), which is zero at the solution."""
    tail, head, c, y, a = problem[:5]
    for i in range(y.size):
        out[i] = a[i] * (y[i] - beta[i])
    for e in range(c.size):
        flow = c[e] * theta[e]
        out[tail[e]] -= flow
        out[head[e]] += flow
