"""Laplacian smoothing as a candidate, for signals that drift and do not jump."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from graph_slope.laplacian import Smoother
from graph_slope.solvers import Fit
from graph_slope.tuning.candidate import Estimate
from graph_slope.tuning.noise import COUNTS
from graph_slope.tuning.sample import Sample
from graph_slope.typing import Floats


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
        graph, c = sample.penalised, sample.penalised.weights_or_ones
        system, components = (Smoother(graph), sample.components) if start is None else start.state
        blind = np.bincount(components, sample.a)[components] == 0
        mean = np.average(sample.y[sample.seen], weights=sample.a[sample.seen])
        y, a = np.where(sample.seen, sample.y, mean), np.where(blind, sample.a.mean(), sample.a)
        guess = np.full(len(y), mean) if start is None else np.nan_to_num(start.fit.beta, nan=mean)
        stiffness = strength**2 * sample.a.mean() / np.mean(c**2)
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
        flows = stiffness * c * graph.differences(eta)
        # The gap is the squared gradient over the loss's curvature, as if every node were observed.
        gradient = a * (y - beta) - stiffness * (system.laplacian @ eta)
        gap = np.mean(gradient**2 / (np.where(a > 0, a, a.mean()) * curvature)) / 2
        weight = stiffness / (2 * graph.n_nodes)
        fit = Fit(graph, np.where(blind, np.nan, beta), flows, gap, converged, 1, weight)
        return Estimate(fit, state=(system, components))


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
