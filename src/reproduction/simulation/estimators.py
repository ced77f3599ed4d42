"""Fitting an estimator to a draw, and the ways of choosing its scale α."""

from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Literal

import numpy as np

from graph_slope.graph import Graph
from graph_slope.smoothing import laplacian_smoothing
from graph_slope.solvers import Fit, solve
from graph_slope.typing import Bools, Floats
from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.metrics import jumps, mean_squared_error, score
from reproduction.simulation.oracle import Attempt, minimise
from reproduction.simulation.signals import Draw

_NEGLIGIBLE = 1e-5  # of the data's range: a fit this close to the data, or to a constant, is one


@dataclass(frozen=True)
class Fitted:
    alpha: float
    beta: Floats
    fit: Fit | None

    @property
    def support(self) -> Bools | None:
        return None if self.fit is None else self.fit.support

    def score(self, draw: Draw) -> dict[str, float]:
        """α and the metrics, for a draw of one signal."""
        metrics = score(self.beta, self.support, draw.truth, jumps(draw.graph, draw.truth))
        return {"alpha": self.alpha} | {name: float(value) for name, value in metrics.items()}


def estimate(
    draw: Draw, calibration: Calibration, estimator: str, alpha: float, near: Fitted | None = None
) -> Fitted:
    """Fit at the scale α, starting from `near`."""
    return resolve_name(ESTIMATORS[estimator].fit)(draw, calibration, estimator, alpha, near)


def smoothed(
    draw: Draw, calibration: Calibration, estimator: str, alpha: float, near: Fitted | None
) -> Fitted:
    """Laplacian smoothing, the baseline: it has no formula for its strength, and no support."""
    strength = alpha * draw.sigma**2 / draw.graph.n_nodes
    return Fitted(alpha, laplacian_smoothing(draw.graph, draw.y, strength), None)


def penalised(
    draw: Draw, calibration: Calibration, estimator: str, alpha: float, near: Fitted | None
) -> Fitted:
    """The sorted-ℓ1 penalty, with the weights that the calibration has for the estimator."""
    lambdas = calibration.lambdas(estimator, draw.sigma, alpha)
    setting = f"σ = {draw.sigma:g} and α = {alpha:g}"
    start = None if near is None else near.fit
    fit = converged_fit(draw.graph, draw.y, lambdas, estimator, setting, start)
    return Fitted(alpha, fit.beta, fit)


def matched(
    draw: Draw, calibration: Calibration, estimator: str, alpha: float, near: Fitted | None
) -> Fitted:
    """Graph-Lasso at Graph-Slope's mean weight: the same size of penalty, without its shape."""
    share = calibration.shapes["slope"].mean() / calibration.shapes["lasso"][0]
    return replace(penalised(draw, calibration, "lasso", alpha * share, near), alpha=alpha)


def converged_fit(
    graph: Graph,
    y: Floats,
    lambdas: Floats | float,
    name: str,
    setting: str,
    warm_start: Fit | None = None,
) -> Fit:
    return require_converged(solve(graph, y, lambdas, warm_start=warm_start), name, setting)


def require_converged(fit: Fit, name: str, setting: str) -> Fit:
    """A fit that does not converge is an error, so that it never enters an average."""
    if not np.all(fit.converged):
        raise RuntimeError(
            f"{name} did not converge at {setting}: its gap is {np.max(fit.gap):.3g}"
        )
    return fit


def formula(draw: Draw, calibration: Calibration, estimator: str) -> Fitted:
    """The paper's practical weights: α = ρ."""
    return estimate(draw, calibration, estimator, calibration.rho)


def oracle(draw: Draw, calibration: Calibration, estimator: str) -> Fitted:
    """The α whose fit to this draw has the least true MSE."""
    graph, y = draw.graph, draw.y
    negligible = _NEGLIGIBLE * np.ptp(y)

    def attempt(alpha: float, near: Fitted | None) -> Attempt[Fitted]:
        result = estimate(draw, calibration, estimator, alpha, near)
        limit: Literal["data", "constant"] | None = None
        if np.abs(result.beta - y).max() <= negligible:
            limit = "data"
        elif np.abs(graph.differences(result.beta)).sum() <= negligible:
            limit = "constant"
        return Attempt(result, float(mean_squared_error(result.beta, draw.truth)), limit)

    return minimise(attempt, start=_first_guess(graph, calibration, estimator))


def _first_guess(graph: Graph, calibration: Calibration, estimator: str) -> float:
    """An α near the best one, which only saves fits."""
    lasso = graph.n_nodes / (2 * graph.n_edges)  # the inverse of the mean degree
    if estimator not in calibration.shapes:
        return 8 * lasso
    # The estimators do best at about the same weight a tenth of the way down the sequence.
    shape = calibration.shapes[estimator]
    return lasso * float(shape[0] / shape[graph.n_edges // 10])
