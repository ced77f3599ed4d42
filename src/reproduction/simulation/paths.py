"""Following estimators along a path of the scale α."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import pandas as pd

from graph_slope.typing import Floats
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import Fitted, estimate
from reproduction.simulation.signals import Draw


def score_paths(
    draws: Iterable[tuple[int, Draw]],
    calibration: Calibration,
    estimators: Sequence[str],
    alphas: Floats,
    score: Callable[[Draw, Fitted], Mapping[str, object]],
) -> pd.DataFrame:
    """A row for each replicate's draw, estimator and α. Each fit starts from the one before."""
    rows = []
    for replicate, draw in draws:
        for estimator in estimators:
            keys = {"estimator": estimator, "replicate": replicate, "sigma": draw.sigma}
            fitted = None
            for alpha in alphas.tolist():
                fitted = estimate(draw, calibration, estimator, alpha, near=fitted)
                rows.append({**keys, "alpha": alpha, **score(draw, fitted)})
    return pd.DataFrame(rows)
