"""The paper's algorithm in plain NumPy and SciPy: a yardstick, not a solver to use."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.optimize import isotonic_regression

from graph_slope._kernels.spectrum import largest_eigenvalue
from graph_slope.graph import Graph
from graph_slope.typing import Floats


@dataclass(frozen=True)
class PlainIterate:
    """β = y − Dθ, and its duality gap on the scale of ½‖y − β‖² + ‖Dᵀβ‖_w."""

    beta: Floats
    gap: float


class PlainSolver:
    """Forward-backward on the dual, with step 1/‖D‖², no restart and no fusing."""

    def __init__(self, graph: Graph) -> None:
        self.gradient = graph.incidence
        self.divergence = self.gradient.T.tocsr()
        self.step = 1 / largest_eigenvalue(graph.laplacian)

    def iterates(self, y: Floats, w: Floats, *, momentum: bool = True) -> Iterator[PlainIterate]:
        """Iterate for ever, with weights w = nλ; `momentum` makes it FISTA."""
        theta = ahead = np.zeros(len(w))
        t = 1.0
        while True:
            v = ahead + self.step * (self.gradient @ (y - self.divergence @ ahead))
            previous, theta = theta, v - _prox(v, w)
            t, t_before = (1 + np.sqrt(1 + 4 * t * t)) / 2, t
            ahead = theta + (t_before - 1) / t * (theta - previous) if momentum else theta
            beta = y - self.divergence @ theta
            jumps = self.gradient @ beta
            yield PlainIterate(beta, float(np.sort(np.abs(jumps))[::-1] @ w - theta @ jumps))

    def solve(self, y: Floats, w: Floats, gap: float) -> PlainIterate:
        """The first iterate whose gap is at most `gap`."""
        return next(iterate for iterate in self.iterates(y, w) if iterate.gap <= gap)


def _prox(v: Floats, w: Floats) -> Floats:
    magnitudes = np.abs(v)
    order = np.argsort(-magnitudes)
    magnitudes[order] = isotonic_regression(magnitudes[order] - w, increasing=False).x
    return np.sign(v) * np.maximum(magnitudes, 0)
