"""One data set on one graph, to be solved for any λ, down to a certified duality gap."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np

from graph_slope.norm import sorted_l1_dual_norm
from graph_slope.regression.certificate import Certifier
from graph_slope.regression.design import Samples
from graph_slope.regression.proposal import Proposal
from graph_slope.regression.pursuit import pursue
from graph_slope.regression.splitting import SplitProposal, Splitting
from graph_slope.typing import Floats

MAX_UNCHECKED = 25  # iterations
# The pursuit is slow where X is ill-conditioned and the regions are many, and the splitting where
# the fit nearly interpolates. So on a hard problem they take turns, of this many iterations.
TURN = 200


@dataclass(frozen=True)
class Solution:
    coef: Floats
    intercept: float
    gap: float = 0.0
    converged: bool = True
    iterations: int = 1
    last: Proposal | None = None  # Where a warm start resumes.


class _Check(NamedTuple):
    gap: float
    limit: float


Step = tuple[Proposal, _Check | None]  # An iteration is checked if it looks as if it might pass.


class Regression:
    """Minimise Σ_i s_i (y_i − x_iᵀβ − b)² / (2 Σ_i s_i) + ‖c ⊙ Dᵀβ‖_λ, for sample weights s."""

    def __init__(
        self, certifier: Certifier, X: Any, y: Floats, weights: Floats, fit_intercept: bool
    ) -> None:
        self._graph, self._certifier = certifier.graph, certifier
        self._data, self._fit_intercept = (X, y, weights), fit_intercept

    @cached_property
    def _samples(self) -> Samples:
        return Samples(*self._data, self._certifier.components, self._fit_intercept)

    def flattening_scale(self, shape: Floats) -> float:
        """An α from which α·shape leaves β constant on each component; the least, on a forest."""
        design = self._samples.design
        return sorted_l1_dual_norm(self._certifier.flow(design.backward(design.y)), shape)

    def _first_step(self, lambdas: Floats) -> float:
        """The further λ is below the weights that flatten β, the longer the best step."""
        return max(0.03 * self.flattening_scale(lambdas), 0.3) / self._samples.design.curvature

    def solve(
        self, lambdas: Floats, tol: float, max_iter: int, start: Proposal | None = None
    ) -> Solution:
        """Iterate until the gap is at most `tol` times the objective."""
        n = self._graph.n_nodes
        if not lambdas.any():  # Least squares: each node is a component of its own.
            free = Samples(*self._data, np.arange(n), self._fit_intercept)
            return Solution(*free.complete(np.zeros(n)))
        samples = self._samples
        if samples.exhausted:
            return Solution(*samples.complete(np.zeros(n)))
        solvers = [self._split(lambdas, tol, start)]
        if lambdas[0] == lambdas[-1]:  # The solver that finished the last fit goes first.
            solvers.insert(isinstance(start, SplitProposal), self._pursued(lambdas, tol, start))
        steps = (step for solver in cycle(solvers) for step in islice(solver, TURN))
        for iteration, (proposal, check) in enumerate(steps, start=1):
            if check is None and (iteration % MAX_UNCHECKED == 0 or iteration == max_iter):
                check = self._check(lambdas, tol, proposal)
            if check and ((converged := check.gap <= check.limit) or iteration == max_iter):
                coef, intercept = samples.complete(proposal.fit.beta)
                return Solution(coef, intercept, check.gap, converged, iteration, proposal)
        raise AssertionError("the solvers never stop")

    def _pursued(self, lambdas: Floats, tol: float, start: Proposal | None) -> Iterator[Step]:
        for proposal in pursue(self._graph, self._samples.design, lambdas[0], start):
            slack = self._certifier.slack(lambdas, proposal)
            yield proposal, self._check(lambdas, tol, proposal, slack) if slack <= tol else None

    def _split(self, lambdas: Floats, tol: float, start: Proposal | None) -> Iterator[Step]:
        first = start if isinstance(start, SplitProposal) else self._first_step(lambdas)
        splitting = Splitting(self._graph, self._samples.factorised, lambdas, first)
        promising = np.inf
        while True:
            now = splitting.current
            check = self._check(lambdas, tol, now) if now.distance <= promising else None
            yield now, check
            if check:  # The gap falls with the move, which tells when another check will pay.
                promising = now.distance * min(3 * check.limit / check.gap, 0.7)
            splitting.advance()

    def _check(
        self, lambdas: Floats, tol: float, proposal: Proposal, slack: float | None = None
    ) -> _Check:
        samples = self._samples
        design = samples.factorised if isinstance(proposal, SplitProposal) else samples.design
        objective, gap = self._certifier.gap(design, lambdas, proposal, slack)
        return _Check(gap, tol * objective + samples.resolution**2)
