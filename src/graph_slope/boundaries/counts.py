"""The test that two counts have the same rate, whatever that rate is."""

import numpy as np
from scipy.special import xlog1py, xlogy

from graph_slope.typing import Floats

POOLING_STEPS = 8  # One is exact, unless the counts are overdispersed and their exposures differ.
POISSON = 1e-12  # A curvature so small stands for 0, where the deviance's formula has a limit.


def count_scores(counts: Floats, exposures: Floats, curvatures: Floats) -> Floats:
    """The signed root of the likelihood ratio statistic, for each row's two counts.

    A count of mean μ has variance μ + κμ², where the curvature κ is 0 for Poisson counts, −1/n for
    n trials, and positive if they are overdispersed. Half a count is first moved from the higher
    rate to the lower, which brings the Gaussian tail close to that of Fisher's exact test.
    """
    curvatures = np.where(np.abs(curvatures) < POISSON, POISSON, curvatures)
    signs = _direction(counts, exposures)
    moved = counts + np.outer(signs, [0.5, -0.5])
    differ = signs * _direction(moved, exposures) > 0
    counts, exposures, curvatures = moved[differ], exposures[differ], curvatures[differ]

    means = np.zeros_like(counts)
    for _ in range(POOLING_STEPS):
        weights = 1 / (1 + curvatures * means)
        rates = (weights * counts).sum(axis=1) / (weights * exposures).sum(axis=1)
        means = rates[:, None] * exposures
    excess = curvatures * (counts - means) / (1 + curvatures * means)
    deviances = 2 * (xlogy(counts, counts / means) - xlog1py(counts + 1 / curvatures, excess))
    scores = np.zeros(len(signs))
    scores[differ] = signs[differ] * np.sqrt(deviances.sum(axis=1).clip(0))
    return scores


def _direction(counts: Floats, exposures: Floats) -> Floats:
    return np.sign(counts[:, 1] * exposures[:, 0] - counts[:, 0] * exposures[:, 1])
