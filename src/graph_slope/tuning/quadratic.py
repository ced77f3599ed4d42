"""Laplacian smoothing as a candidate, for signals that drift and do not jump."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from graph_slope.graph import Graph
from graph_slope.solvers import Fit
from graph_slope.tuning.candidate import Estimate
from graph_slope.tuning.noise import COUNTS
from graph_slope.tuning.sample import Sample
from graph_slope.typing import Floats, Integers

if TYPE_CHECKING:
    from graph_slope.laplacian import LaplacianSystem


@dataclass(frozen=True)
class Quadratic:
    """Minimises the deviance plus t ‖c ⊙ Dᵀη‖², where η is β, or for counts its log or logit.

    For counts, that is the mode of an intrinsic conditional autoregression (CAR).
    """

    name: str = "laplacian"
    first: float | None = 1.0
    walks: bool = True
    nudge: float = 1.0  # The fit is linear in y, so any size serves.

    def fit(
        self, sample: Sample, strength: float, start: Estimate | None, *, final: bool = False
    ) -> Estimate:
        graph = sample.graph
        system: Smoother = Smoother(graph, sample.components) if start is None else start.state
        blind = np.bincount(system.components, sample.a)[system.components] == 0
        mean = np.average(sample.y[sample.seen], weights=sample.a[sample.seen])
        y, a = np.where(sample.seen, sample.y, mean), np.where(blind, sample.a.mean(), sample.a)
        guess = np.full(len(y), mean) if start is None else np.nan_to_num(start.fit.beta, nan=mean)
        stiffness = strength**2 * sample.a.mean() / system.conductances.mean()
        tol = 1e-10 if final else 1e-5
        if sample.family in COUNTS:
            binomial = sample.family == "binomial"
            stiffness *= mean * (1 - mean * binomial)
            eta, converged = _newton(system, y, a / stiffness, guess, binomial, tol)
            beta = expit(eta) if binomial else np.exp(eta)
            curvature = beta * expit(-eta) if binomial else beta
        else:
            eta = system.solve(a / stiffness, y - mean, guess - mean, tol)
            beta, converged, curvature = mean + eta, True, np.ones(1)
        flows = stiffness * np.sqrt(system.conductances) * graph.differences(eta)
        # The gap is the squared gradient over the loss's curvature, as if every node were observed.
        gradient = a * (y - beta) - stiffness * (system.laplacian @ eta)
        gap = np.mean(gradient**2 / (np.where(a > 0, a, a.mean()) * curvature)) / 2
        weight = stiffness / (2 * graph.n_nodes)
        fit = Fit(graph, np.where(blind, np.nan, beta), flows, gap, converged, 1, weight)
        return Estimate(fit, state=system)


class Smoother:
    """Solves (diag(mass) + L) x = mass ⊙ y, where L = D diag(c²) Dᵀ, in the quickest way."""

    def __init__(self, graph: Graph, components: Integers) -> None:
        self.graph, self.components = graph, components
        self.conductances = graph.weights_or_ones**2
        incidence = graph.incidence
        self.laplacian = (incidence.T @ sparse.diags_array(self.conductances) @ incidence).tocsr()
        self._factored: tuple[Floats, LaplacianSystem] | None = None

    def solve(self, mass: Floats, y: Floats, guess: Floats, tol: float) -> Floats:
        if len(y) <= 150:
            return np.linalg.solve(self.laplacian.toarray() + np.diag(mass), mass * y)
        if self.graph.shape and self.graph.weights is None and not np.ptp(mass):
            return self._by_cosines(mass[0], y)
        x = self._by_gradients(mass, y, guess, tol) if self._factored is None else None
        if x is not None:
            return x
        if self._factored is None or not np.array_equal(self._factored[0], mass):
            from graph_slope.laplacian import LaplacianSystem  # It has kernels to compile.

            self._factored = mass, LaplacianSystem(self.graph, mass)
        return self._factored[1].solve((mass * y)[:, None], tol)[:, 0]

    def _by_cosines(self, mass: float, y: Floats) -> Floats:
        from scipy.fft import dctn, idctn  # slow to import

        shape = self.graph.shape
        spectrum = sum(np.ix_(*(2 - 2 * np.cos(np.pi * np.arange(k) / k) for k in shape)))
        waves = dctn(y.reshape(shape), norm="ortho") * (mass / (mass + spectrum))
        return idctn(waves, norm="ortho").ravel()

    def _by_gradients(self, mass: Floats, y: Floats, guess: Floats, tol: float) -> Floats | None:
        """Conjugate gradients, or None once a factorisation would be the quicker."""
        inverse = 1 / (mass + self.laplacian.diagonal())
        x, target = guess.copy(), mass * y
        residual = target - mass * x - self.laplacian @ x
        direction = inverse * residual
        energy, enough = residual @ direction, tol**2 * (target @ (inverse * target))
        for _ in range(500):
            if energy <= enough:
                return x
            image = self.laplacian @ direction + mass * direction
            step = energy / (direction @ image)
            x += step * direction
            residual -= step * image
            corrected = inverse * residual
            energy, before = residual @ corrected, energy
            direction = corrected + energy / before * direction
        return None


def _newton(
    system: Smoother, y: Floats, a: Floats, guess: Floats, binomial: bool, tol: float
) -> tuple[Floats, bool]:
    """Iteratively reweighted least squares on the log or logit of the rate."""
    eta = logit(guess) if binomial else np.log(guess)
    for _ in range(50):
        rate = expit(eta) if binomial else np.exp(eta)
        slope = rate * expit(-eta) if binomial else rate
        centre = np.average(eta, weights=a * slope)
        working = eta - centre + (y - rate) / slope
        step = centre + system.solve(a * slope, working, eta - centre, tol) - eta
        eta = eta + step.clip(-2, 2)  # A full step up the exponential can overshoot wildly.
        if np.abs(step).max() ** 2 < 100 * tol:
            return eta, True
    return eta, False
