"""The adaptive estimator, as a user has it: σ is unknown."""

from graph_slope.tuning import denoise
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import Fitted, require_converged
from reproduction.simulation.signals import Draw


def adaptive(
    draw: Draw, calibration: Calibration, estimator: str, alpha: float, near: Fitted | None
) -> Fitted:
    fit = denoise(draw.graph, draw.y, estimator="adaptive", progress=False, threads=1)
    return Fitted(alpha, fit.beta, require_converged(fit, estimator, f"σ = {draw.sigma:g}"))
