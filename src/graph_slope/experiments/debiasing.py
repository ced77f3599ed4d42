"""What refitting on the face does to the height of the jumps, and to the error."""

from itertools import product

import numpy as np
import pandas as pd

from graph_slope.arrays import Floats
from graph_slope.experiments.calibration import Calibration
from graph_slope.experiments.estimators import estimate
from graph_slope.experiments.metrics import mean_squared_error
from graph_slope.experiments.network import Network
from graph_slope.experiments.signals import Draw, Spread, draw_infection
from graph_slope.tuning import debias


def jump_height(draw: Draw, beta: Floats) -> float:
    """The share of the true jumps that β keeps: the slope of Dᵀβ against Dᵀβ*."""
    jumps = draw.graph.differences(draw.truth)
    return float(jumps @ draw.graph.differences(beta) / (jumps @ jumps)) if jumps.any() else np.nan


def sweep_debiasing(
    network: Network,
    calibration: Calibration,
    spread: Spread,
    seed: int,
    replicates: range,
    *,
    sigma: float,
    first: float,
    last: float,
    points: int,
) -> pd.DataFrame:
    """Score each fit and its refit along a geometric path of α, on the noise sweep's infections."""
    rows = []
    for replicate, estimator in product(replicates, ("lasso", "slope")):
        draw, fitted = draw_infection(network, spread, seed, replicate, sigma), None
        for alpha in np.geomspace(first, last, points).tolist():
            fitted = estimate(draw, calibration, estimator, alpha, near=fitted)
            assert fitted.fit is not None
            row = {
                "estimator": estimator,
                "replicate": replicate,
                "sigma": draw.sigma,
                "alpha": alpha,
            }
            for suffix, beta in (("", fitted.beta), ("_refit", debias(fitted.fit, draw.y))):
                row[f"mse{suffix}"] = float(mean_squared_error(beta, draw.truth))
                row[f"height{suffix}"] = jump_height(draw, beta)
            rows.append(row)
    return pd.DataFrame(rows)
