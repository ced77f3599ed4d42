"""Every way of choosing the scale α, with those that need the library's own tuning."""

from collections.abc import Callable, Sequence

import numpy as np

from graph_slope.tuning import denoise
from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import Fitted, estimate, formula, oracle, require_converged
from reproduction.simulation.signals import Draw


def sure(draw: Draw, calibration: Calibration, estimator: str) -> Fitted:
    """The tuning that a user can have: σ is unknown, though α is given relative to the true one."""
    shape = calibration.shapes[estimator]
    fit = denoise(draw.graph, draw.y, estimator=shape, criterion="sure", progress=False, threads=1)
    require_converged(fit, estimator, f"σ = {draw.sigma:g} under SURE")
    return Fitted(float(np.max(fit.lambdas) / (draw.sigma * shape[0])), fit.beta, fit)


def own(draw: Draw, calibration: Calibration, estimator: str) -> Fitted:
    """For an estimator that tunes itself, and has no α."""
    return estimate(draw, calibration, estimator, np.nan)


Tuning = Callable[[Draw, Calibration, str], Fitted]
TUNINGS: dict[str, Tuning] = {"formula": formula, "oracle": oracle, "sure": sure, "own": own}


def tunings_of(estimator: str, wanted: Sequence[str]) -> Sequence[str]:
    """The `wanted` tunings, unless the estimator is bound to its own."""
    return ESTIMATORS[estimator].tunings or wanted
