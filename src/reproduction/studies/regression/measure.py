"""Recovering an infection from fewer random measurements than there are nodes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.linear_model import RidgeCV

from graph_slope.regression.estimators import GraphSlopeRegressorCV
from reproduction.graphs.network import Network
from reproduction.simulation.seeding import stream
from reproduction.simulation.signals import Spread, draw_infection


def sweep_regression(
    network: Network,
    spread: Spread,
    seed: int,
    replicates: range,
    *,
    sigma: float,
    fractions: Sequence[float],
) -> pd.DataFrame:
    """Fit y = Xβ* + σε, where X has m = fraction·n rows of independent N(0, 1/n) entries.

    Each estimator is tuned by cross-validation. A replicate's larger m extend its smaller ones.
    """
    graph, n = network.graph, network.graph.n_nodes
    sizes = [round(fraction * n) for fraction in fractions]
    if not 5 <= min(sizes) <= max(sizes) <= n:
        raise ValueError(f"fractions must give from 5 to {n} measurements, not {sizes}")
    models = {
        "lasso": GraphSlopeRegressorCV(graph, "lasso", features=graph.labels, fit_intercept=False),
        "slope": GraphSlopeRegressorCV(graph, "slope", features=graph.labels, fit_intercept=False),
        "ridge": RidgeCV(np.geomspace(1e-4, 1e2, 31), fit_intercept=False),
    }
    rows = []
    for replicate in replicates:
        draw = draw_infection(network, spread, seed, replicate, sigma)
        X = stream(seed, replicate, level=1).normal(0, n**-0.5, (max(sizes), n))
        y = X @ draw.truth + sigma * draw.noise[: len(X)]
        for m in sizes:
            for estimator, model in models.items():
                mse = np.mean((model.fit(X[:m], y[:m]).coef_ - draw.truth) ** 2)
                keys = {"estimator": estimator, "replicate": replicate, "sigma": draw.sigma}
                rows.append({**keys, "measurements": m, "mse": mse})
    return pd.DataFrame(rows)
