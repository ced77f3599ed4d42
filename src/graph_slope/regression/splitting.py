"""Douglas–Rachford splitting between the denoiser and a ridge regression.

At a point s, with a step σ:

    β = the denoised s, with the weights σλ        r = (I + σXXᵀ)⁻¹ (y − X(2β − s))

and s moves by (β − s) + σXᵀr, which vanishes at a minimiser. Since the data term is solved
exactly, correlated features do not slow it down as they would proximal gradient descent.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graph_slope.graph import Graph
from graph_slope.regression.anderson import Anderson
from graph_slope.regression.design import Design
from graph_slope.regression.proposal import EXACT, Proposal
from graph_slope.solvers import minimise
from graph_slope.solvers.standardising import RESOLUTION_PER_TOL
from graph_slope.typing import Floats

RELAXATION, MEMORY = 1.6, 20
LOOSEST, MAX_DENOISING_STEPS = 1e-4, 2000
# Bounds on σ·trace(XᵀX). Beyond the upper one, I + σXXᵀ would round to a singular matrix.
MIN_STIFFNESS, MAX_STIFFNESS = 1e-2, 1e14


@dataclass(frozen=True)
class SplitProposal(Proposal):
    @cached_property
    def move(self) -> Floats:
        return self.fit.beta - self.point + self.step * self.pull

    @cached_property
    def distance(self) -> float:
        return float(np.sqrt(self.move @ self.move))


class Splitting:
    """The iteration for one design and one λ. Its latest iterate is `current`.

    It starts from an earlier iterate, or from β = 0 with the step that `start` gives.
    """

    def __init__(self, graph: Graph, design: Design, lambdas: Floats, start: SplitProposal | float):
        self._graph, self._design, self._lambdas = graph, design, lambdas
        self._lasso = bool(lambdas[0] == lambdas[-1])
        self._anderson = Anderson(graph.n_nodes, MEMORY)
        self._count, self._next_review = 0, 4
        self._laxity = 1.0  # The denoiser's error may be this share of the last move.
        self._reviewed: SplitProposal | None = None
        if isinstance(start, SplitProposal):
            # The best σ varies about as 1/λ, which leaves the denoising problem as it was.
            kept = graph.n_nodes * np.max(start.fit.lambdas) / lambdas[0]
            step = self._bounded(max(kept, min(start.step, 1 / design.curvature)))
            point = start.fit.beta + step / kept * (start.point - start.fit.beta)
            self.current = self._evaluate(point, step, start)
        else:
            self.current = self._evaluate(np.zeros(graph.n_nodes), self._bounded(start), None)
        self._least = self.current.distance

    def advance(self) -> None:
        self._count += 1
        before = self.current
        if (step := self._reviewed_step()) != before.step:
            self._restart(self._evaluate(before.fit.beta + step * before.slope, step, before))
            return
        plain = before.point + RELAXATION * before.move
        self.current = self._evaluate(self._anderson.extrapolate(plain, before.move), step, before)
        if self.current.distance > 2 * self._least:  # A plain step never lengthens the move.
            self._restart(self._evaluate(plain, step, before))
            if self.current.distance > before.distance:  # It did, so the denoiser erred too much.
                self._laxity /= 4
        self._least = min(self._least, self.current.distance)

    def _evaluate(self, point: Floats, step: float, near: SplitProposal | None) -> SplitProposal:
        design, n = self._design, len(point)
        tol, lambdas = LOOSEST, self._lambdas
        if self._lasso:
            tol, lambdas = EXACT, lambdas[:1]
        elif near is not None:  # Denoise as finely as a typical node is moving.
            spread = min(point.std(), step * lambdas[0]) + 1e-300
            typical = near.distance / (n**0.5 * spread * RESOLUTION_PER_TOL)
            tol = max(self._laxity * min(typical, tol), EXACT)
        fit = minimise(  # An inexact result does no harm: the regression has its own gap.
            self._graph,
            point,
            step / n * lambdas,
            tol=tol,
            max_iter=MAX_DENOISING_STEPS,
            warm_start=near.fit if near else None,
        )
        guess = near.r if near and len(near.r) == len(design.y) else np.zeros_like(design.y)
        r = design.ridge(design.y - design.forward(2 * fit.beta - point), step, guess)
        return SplitProposal(point, step, fit, r, design.backward(r))

    def _restart(self, iterate: SplitProposal) -> None:
        self._anderson.forget()
        self.current, self._least = iterate, iterate.distance

    def _reviewed_step(self) -> float:
        """Now and then, set σ to the ratio of the distances that β and its subgradient went."""
        now, then = self.current, self._reviewed
        if self._count < self._next_review:
            return now.step
        self._next_review, self._reviewed = self._count + max(5, self._count // 4), now
        if then is None:
            return now.step
        primal = np.linalg.norm(now.fit.beta - then.fit.beta)
        dual = now.step * np.linalg.norm(now.slope - then.slope)
        if dual / 2 <= primal <= 2 * dual:
            return now.step
        return self._bounded(now.step * float(max(primal / max(dual, primal / 10), 0.1)))

    def _bounded(self, step: float) -> float:
        trace = self._design.curvature * self._graph.n_nodes
        return min(max(step, MIN_STIFFNESS / trace), MAX_STIFFNESS / trace)
