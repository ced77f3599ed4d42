"""The tuning that a user can have: each estimator's scale chosen by SURE, with σ unknown."""

import numpy as np

from graph_slope.experiments.calibration import Calibration
from graph_slope.experiments.estimators import Estimate
from graph_slope.experiments.signals import Draw
from graph_slope.tuning import denoise


def sure(draw: Draw, calibration: Calibration, estimator: str) -> Estimate:
    """α is relative to the true σ, as for the other tunings."""
    shape = calibration.shapes[estimator]
    fit = denoise(draw.graph, draw.y, estimator=shape, criterion="sure", progress=False)
    if not fit.converged:
        raise RuntimeError(f"{estimator} did not converge at σ = {draw.sigma:g} under SURE")
    return Estimate(float(np.max(fit.lambdas) / (draw.sigma * shape[0])), fit.beta, fit)
