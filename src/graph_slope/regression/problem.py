"""One data set on one graph, to be solved for any λ, down to a certified duality gap."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from graph_slope.graph import Graph
from graph_slope.norm import sorted_l1_dual_norm
from graph_slope.regression.certificate import Certifier
from graph_slope.regression.design import Samples
from graph_slope.regression.splitting import Iterate, Splitting
from graph_slope.typing import Floats

MAX_UNCHECKED = 25  # iterations


@dataclass(frozen=True)
class Solution:
    coef: Floats
    intercept: float
    gap: float = 0.0
    converged: bool = True
    iterations: int = 1
    last: Iterate | None = None  # Where a warm start resumes.


class Regression:
    """Minimise Σ_i s_i (y_i − x_iᵀβ − b)² / (2 Σ_i s_i) + ‖c ⊙ Dᵀβ‖_λ, for sample weights s."""

    def __init__(self, graph: Graph, X: Any, y: Floats, weights: Floats, fit_intercept: bool):
        self._graph, self._data, self._fit_intercept = graph, (X, y, weights), fit_intercept

    @cached_property
    def _samples(self) -> Samples:
        return Samples(*self._data, self._graph.components(), self._fit_intercept)

    @cached_property
    def _certifier(self) -> Certifier:
        return Certifier(self._graph)

    def flattening_scale(self, shape: Floats) -> float:
        """An α from which α·shape leaves β constant on each component; the least, on a forest."""
        design = self._samples.design
        return sorted_l1_dual_norm(self._certifier.flow(design.backward(design.y)), shape)

    def _first_step(self, lambdas: Floats) -> float:
        """The further λ is below the weights that flatten β, the longer the best step."""
        return max(0.03 * self.flattening_scale(lambdas), 0.3) / self._samples.design.curvature

    def solve(
        self, lambdas: Floats, tol: float, max_iter: int, start: Iterate | None = None
    ) -> Solution:
        """Iterate until the gap is at most `tol` times the objective."""
        n = self._graph.n_nodes
        if not lambdas.any():  # Least squares: each node is a component of its own.
            free = Samples(*self._data, np.arange(n), self._fit_intercept)
            return Solution(*free.complete(np.zeros(n)))
        samples = self._samples
        design = samples.design
        if samples.exhausted:
            return Solution(*samples.complete(np.zeros(n)))

        splitting = Splitting(self._graph, design, lambdas, start or self._first_step(lambdas))
        iteration, checked, promising = 1, 0, np.inf
        while True:
            now = splitting.current
            overdue = iteration >= min(checked + MAX_UNCHECKED, max_iter)
            if overdue or now.distance <= promising:
                theta = now.fit.dual / now.step
                objective, gap = self._certifier.gap(
                    design, lambdas, now.fit.beta, now.r, now.pull, theta
                )
                limit = tol * objective + samples.resolution**2
                if gap <= limit or iteration >= max_iter:
                    return Solution(
                        *samples.complete(now.fit.beta), gap, gap <= limit, iteration, now
                    )
                # A check costs an iteration. The gap falls with the move, which tells when it pays.
                checked, promising = iteration, now.distance * min(3 * limit / gap, 0.7)
            splitting.advance()
            iteration += 1
