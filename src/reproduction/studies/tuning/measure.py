"""The estimators on infections, along a path of the scale α."""

from collections.abc import Sequence

import pandas as pd

from reproduction.graphs.network import Network
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import along_path
from reproduction.simulation.metrics import jumps
from reproduction.simulation.signals import Spread, draw_infection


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
    rows = []
    for replicate in replicates:
        draw = draw_infection(network, spread, seed, replicate, sigma)
        for estimator in estimators:
            keys = {"estimator": estimator, "replicate": replicate, "sigma": draw.sigma}
            for fitted in along_path(draw, calibration, estimator, first, last, points):
                constant = not jumps(draw.graph, fitted.beta).any()
                rows.append({**keys, **fitted.score(draw), "constant": constant})
    return pd.DataFrame(rows)
