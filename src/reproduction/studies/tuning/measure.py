"""The estimators on infections, along a path of the scale α."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from reproduction.graphs.network import Network
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import Fitted
from reproduction.simulation.metrics import jumps
from reproduction.simulation.paths import score_paths
from reproduction.simulation.signals import Draw, Spread, draw_infection


def sweep_tuning(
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
    """Follow each estimator along a geometric path of α, on the noise sweep's infections."""
    draws = ((r, draw_infection(network, spread, seed, r, sigma)) for r in replicates)
    alphas = np.geomspace(first, last, points)
    return score_paths(draws, calibration, estimators, alphas, _score)


def _score(draw: Draw, fitted: Fitted) -> dict[str, float]:
    return fitted.score(draw) | {"constant": not jumps(draw.graph, fitted.beta).any()}
