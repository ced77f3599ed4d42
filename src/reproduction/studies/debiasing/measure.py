"""What refitting on the face does to the height of the jumps, and to the error."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from graph_slope.tuning import debias
from graph_slope.typing import Floats
from reproduction.graphs.network import Network
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import Fitted
from reproduction.simulation.metrics import mean_squared_error
from reproduction.simulation.paths import score_paths
from reproduction.simulation.signals import Draw, Spread, draw_infection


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
    estimators: Sequence[str],
    sigma: float,
    first: float,
    last: float,
    points: int,
) -> pd.DataFrame:
    """Score each fit and its refit along a geometric path of α, on the noise sweep's infections."""
    draws = ((r, draw_infection(network, spread, seed, r, sigma)) for r in replicates)
    alphas = np.geomspace(first, last, points)
    return score_paths(draws, calibration, estimators, alphas, _with_and_without_refit)


def _with_and_without_refit(draw: Draw, fitted: Fitted) -> dict[str, float]:
    assert fitted.fit is not None
    scores = {}
    for suffix, beta in (("", fitted.beta), ("_refit", debias(fitted.fit, draw.y))):
        scores[f"mse{suffix}"] = float(mean_squared_error(beta, draw.truth))
        scores[f"height{suffix}"] = jump_height(draw, beta)
    return scores
