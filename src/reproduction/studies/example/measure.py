"""One draw and its fits, kept node by node for the figures that show signals."""

from collections.abc import Sequence

import pandas as pd

from reproduction.graphs.network import Network
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.seeding import named_seed
from reproduction.simulation.signals import Draw, Spread, draw_infection, draw_sparse
from reproduction.simulation.tunings import TUNINGS, tunings_of


def fit_example(
    name: str,
    network: Network,
    spread: Spread | None,
    seed: int,
    *,
    sigma: float,
    estimators: Sequence[str],
    calibration: Calibration | None = None,
    tuning: str = "oracle",
    free_edges: int | None = None,
    amplitude: float = 1.0,
) -> dict[str, pd.DataFrame]:
    """Fit the sweeps' first replicate: a sparse signal if `free_edges` is set, else an infection.

    Returns the signals (`truth`, `y` and a column per estimator), and a row of scores per fit.
    """
    graph = network.graph
    if free_edges is None:
        assert spread is not None
        seed = named_seed(seed, name, "infection")
        draw = draw_infection(network, spread, seed, 0, sigma)
    else:
        seed = named_seed(seed, name, "sparse")
        draws = draw_sparse(graph, seed, [(0, free_edges)], amplitude, sigma)
        draw = Draw(graph, draws.truth[:, 0], draws.noise[:, 0], float(sigma))

    calibration = calibration or Calibration.closed_form(graph)
    signals, scores = {"truth": draw.truth, "y": draw.y}, []
    for estimator in estimators:
        used = tunings_of(estimator, [tuning])[0]
        fitted = TUNINGS[used](draw, calibration, estimator)
        signals[estimator] = fitted.beta
        keys = {"estimator": estimator, "sigma": draw.sigma, "tuning": used}
        scores.append(keys | fitted.score(draw))
    return {"signals": pd.DataFrame(signals), "table": pd.DataFrame(scores)}
