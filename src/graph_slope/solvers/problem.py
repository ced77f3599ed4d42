"""What the kernels see: ½ Σ a_i (y_i − β_i)² + ‖c ⊙ Dᵀβ‖_w, with y, a and c of order 1."""

from typing import Any, NamedTuple

import numpy as np

from graph_slope._kernels.jit import inner, leaf
from graph_slope.typing import Bools, Floats, Indices

# Exact solvers take differences below this fraction of the resolution for rounded ties.
ROUNDING_TIE = 1e-3

# What a batch holds of each signal besides its vectors: `standardise` fills in the first seven
# fields, and a solver the last three.
SIGNAL = np.dtype(
    [
        ("centre", float),  # y was shifted by this,
        ("scale", float),  # and then divided by this.
        ("w_factor", float),
        ("low", float),
        ("high", float),
        ("gap_limit", float),
        ("resolution", float),
        ("gap", float),
        ("iterations", np.int64),
        ("converged", np.bool_),
    ],
    align=True,
)


class Problem(NamedTuple):
    """One signal of a batch."""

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


class Batch(NamedTuple):
    """Signals on one graph, a row each. `beta` and `theta` hold the start, then the solution."""

    tail: Indices
    head: Indices
    c: Floats
    y: Floats
    a: Floats  # A single row where all signals share it.
    w: Floats  # Each signal multiplies these by its `w_factor`.
    beta: Floats
    theta: Floats
    signals: Any  # An array of SIGNAL records.
    max_iter: int
    interrupted: Bools  # A flag that another thread may raise.

    def rows(self, start: int, stop: int) -> "Batch":
        """A view of some of the signals."""
        names = ["y", "beta", "theta", "signals"] + (["a"] if len(self.a) > 1 else [])
        return self._replace(**{name: getattr(self, name)[start:stop] for name in names})


@inner
def problem_of(batch: Batch, s: int) -> Problem:
    signal, w = batch.signals[s], np.empty(batch.w.size)
    for j in range(w.size):
        w[j] = batch.w[j] * signal.w_factor
    return Problem(
        tail=batch.tail,
        head=batch.head,
        c=batch.c,
        y=batch.y[s],
        a=batch.a[s if len(batch.a) > 1 else 0],
        w=w,
        low=signal.low,
        high=signal.high,
        gap_limit=signal.gap_limit,
        resolution=signal.resolution,
    )


@leaf
def imbalance(problem: Problem, beta: Floats, theta: Floats, out: Floats) -> None:
    """out = a ⊙ (y − β) − D(c ⊙ θ), which is zero at the solution."""
    for i in range(beta.size):
        out[i] = problem.a[i] * (problem.y[i] - beta[i])
    for e in range(theta.size):
        flow = problem.c[e] * theta[e]
        out[problem.tail[e]] -= flow
        out[problem.head[e]] += flow
