"""Every estimator on infections, as the noise grows."""

from collections.abc import Sequence
from itertools import product

import pandas as pd

from reproduction.graphs.network import Network
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.signals import Spread, draw_infection
from reproduction.simulation.tunings import TUNINGS, tunings_of


def sweep_noise(
    network: Network,
    calibration: Calibration,
    spread: Spread,
    seed: int,
    replicates: range,
    *,
    estimators: Sequence[str],
    sigmas: Sequence[float],
    tunings: Sequence[str],
) -> pd.DataFrame:
    """Fit every estimator, under every tuning, to infections at each noise level."""
    methods = [(name, tuning) for name in estimators for tuning in tunings_of(name, tunings)]
    rows = []
    for replicate, sigma in product(replicates, sigmas):
        draw = draw_infection(network, spread, seed, replicate, sigma)
        for estimator, tuning in methods:
            scores = TUNINGS[tuning](draw, calibration, estimator).score(draw)
            keys = {"estimator": estimator, "replicate": replicate, "sigma": draw.sigma}
            rows.append({**keys, "tuning": tuning, **scores})
    return pd.DataFrame(rows)
