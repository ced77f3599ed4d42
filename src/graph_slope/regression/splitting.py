"""Douglas–Rachford splitting between the denoiser and a ridge regression.

At a point s, with a step σ:

    β = the denoised s, with the weights σλ        r = (I + σXXᵀ)⁻¹ (y − X(2β − s))

and s moves by (β − s) + σXᵀr, which vanishes at a minimiser. Since the data term is solved
exactly, correlated features do not slow it down as they would proximal gradient descent.
"""

import warnings
from dataclasses import dataclass

import numpy as np

from graph_slope.errors import ConvergenceWarning
from graph_slope.graph import Graph
from graph_slope.regression.anderson import Anderson
from graph_slope.regression.design import Design
from graph_slope.regression.face import face_cost, minimise_on_face
from graph_slope.solvers import Fit, solve
from graph_slope.solvers.standardising import RESOLUTION_PER_TOL
from graph_slope.typing import Floats

RELAXATION, MEMORY = 1.6, 20
LOOSEST, TIGHTEST, MAX_DENOISING_STEPS = 1e-4, 1e-13, 2000
# Bounds on σ·trace(XᵀX). Beyond the upper one, I + σXXᵀ would round to a singular matrix.
MIN_STIFFNESS, MAX_STIFFNESS = 1e-2, 1e14
SETTLED = 0.05  # Newton's method is tried once at most this share of the jumps has just changed.
NEWTON_STEPS = 4
DENOISING_COST = 200  # nanoseconds per edge


@dataclass(frozen=True)
class Iterate:
    point: Floats  # s
    step: float  # σ
    fit: Fit  # β, and σθ as its dual
    r: Floats
    pull: Floats  # Xᵀr
    move: Floats
    distance: float  # ‖move‖

    @property
    def slope(self) -> Floats:
        """A subgradient of the penalty at β."""
        return (self.point - self.fit.beta) / self.step


class Splitting:
    """The iteration for one design and one λ. Its latest iterate is `current`.

    It starts from an earlier iterate, or from β = 0 with the step that `start` gives.
    """

    def __init__(self, graph: Graph, design: Design, lambdas: Floats, start: Iterate | float):
        self._graph, self._design, self._lambdas = graph, design, lambdas
        self._lasso = bool(lambdas[0] == lambdas[-1])
        self._anderson = Anderson(graph.n_nodes, MEMORY)
        self._count, self._next_review, self._last_newton = 0, 4, 0
        self._reviewed: Iterate | None = None
        if isinstance(start, Iterate):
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
        self._least = min(self._least, self.current.distance)
        if self._lasso and self._newton_is_due(before.fit):
            self._last_newton = self._count
            self._try_newton()

    def _evaluate(self, point: Floats, step: float, near: Iterate | None) -> Iterate:
        design, n = self._design, len(point)
        tol = LOOSEST
        if self._lasso:
            tol = TIGHTEST  # Cuts are exact anyway; this only sets which jumps pass for ties.
        elif near is not None:  # Denoise as finely as a typical node is still moving.
            spread = min(point.std(), step * self._lambdas[0]) + 1e-300
            tol = min(max(near.distance / (n**0.5 * spread * RESOLUTION_PER_TOL), TIGHTEST), tol)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fit = solve(  # An inexact result does no harm: the regression has its own gap.
                self._graph,
                point,
                step / n * (self._lambdas[0] if self._lasso else self._lambdas),
                tol=tol,
                max_iter=MAX_DENOISING_STEPS,
                warm_start=near.fit if near else None,
            )
        guess = near.r if near and len(near.r) == len(design.y) else np.zeros_like(design.y)
        r = design.ridge(design.y - design.forward(2 * fit.beta - point), step, guess)
        pull = design.backward(r)
        move = fit.beta - point + step * pull
        return Iterate(point, step, fit, r, pull, move, float(np.sqrt(move @ move)))

    def _restart(self, iterate: Iterate) -> None:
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

    def _newton_is_due(self, before: Fit) -> bool:
        """Once the jumps have settled, and the iterations since its last try cost as much as it."""
        fit, waited = self.current.fit, self._count - self._last_newton
        if waited < max(3, self._count // 8):
            return False
        if np.count_nonzero(fit.support != before.support) > SETTLED * fit.support.sum():
            return False
        spent = waited * (self._design.cost + DENOISING_COST * (self._graph.n_edges + 1000))
        return spent >= 2 * face_cost(self._design, fit)

    def _try_newton(self) -> None:
        """Jump to the best β on the current regions, let the denoiser amend them, and repeat."""
        design, trial = self._design, self.current
        for _ in range(NEWTON_STEPS):
            found = minimise_on_face(design, trial.fit, trial.slope, self._lambdas[0])
            if found is None:
                return
            beta, pull = found[0], design.backward(found[1])
            before, trial = trial, self._evaluate(beta + trial.step * pull, trial.step, trial)
            if trial.distance < self.current.distance:
                self._restart(trial)
            if np.array_equal(trial.fit.support, before.fit.support):
                return
