"""How far apart the two ends of each pair are, in standard errors."""

from typing import NamedTuple

import numpy as np
from scipy.special import kl_div

from graph_slope.typing import Floats, Integers


class Scores(NamedTuple):
    """Each pair's own evidence, and the data on a scale where the noise has one variance, σ²."""

    sizes: Floats  # of each pair's difference, in standard errors if σ is 1
    signs: Floats  # of that difference; 0 where it is too small to have a direction
    means: Floats  # of each pair's ends
    values: Floats  # of the nodes
    precisions: Floats  # of the values, and 0 where there is none


def score_measurements(ends: Integers, y: Floats, a: Floats, step: float) -> Scores:
    """Rounding to `step` can stretch a difference, so half a step of it is not believed."""
    jumps = y[ends[:, 1]] - y[ends[:, 0]]
    sizes = (np.abs(jumps) - step / 2).clip(0) / np.sqrt((1 / a[ends]).sum(axis=1))
    return Scores(sizes, np.sign(jumps), np.average(y[ends], axis=1, weights=a[ends]), y, a)


def score_counts(ends: Integers, rates: Floats, exposures: Floats, *, binomial: bool) -> Scores:
    """The root of the likelihood ratio statistic for one rate at both ends, whatever it is.

    Half a count is first moved from the higher rate to the lower, which brings the Gaussian tail
    close to that of Fisher's exact test.
    """
    pooled = np.average(rates[ends], axis=1, weights=exposures[ends])
    means = pooled[:, None] * exposures[ends]
    excess = (rates * exposures)[ends[:, 1]] - means[:, 1]
    believed = np.sign(excess) * (np.abs(excess) - 0.5).clip(0)
    counts = (means + np.outer(believed, [-1, 1])).clip(0)
    deviances = kl_div(counts, means)
    if binomial:
        deviances += kl_div(*((exposures[ends] - part).clip(0) for part in (counts, means)))

    def stabilised(rates: Floats) -> Floats:
        return np.arcsin(np.sqrt(rates.clip(max=1))) if binomial else np.sqrt(rates)

    sizes = np.sqrt(2 * deviances.sum(axis=1).clip(0))
    return Scores(sizes, np.sign(believed), stabilised(pooled), stabilised(rates), 4 * exposures)
