"""The law of a flat edge's difference, as the edges in calm surroundings show it.

A test rests on that law's far tail, of which a best fit says too little. So the tail is averaged
over scales and over laws, by their posterior probabilities: Gaussian noise; Gaussian noise, with
some lone nodes that truly differ; and Student's laws. The fewer the data, the heavier that average.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from graph_slope.boundaries.laws import candidate_laws
from graph_slope.boundaries.prior import Prior
from graph_slope.typing import Bools, Floats

CALM_ROUGHNESS, CALM_CHANCE = 1.5, 0.1
HEAVY_DEGREES = 7  # With more, Student's law is nearly Gaussian, as a Gaussian with a few jumps is.

# Everything lives on a grid of logarithms, where a change of scale is a shift.
_STEP, _BINS, _SHIFT = 0.02, np.arange(-200, 300), 60


class NullLaw(NamedTuple):
    sigma: float  # the scale of its bulk
    student: float  # the probability that it is one of Student's
    heavy: float  # the probability that its tails are far heavier than a Gaussian's
    log_sizes: Floats
    log_tails: Floats

    def p_values(self, sizes: Floats) -> Floats:
        """The chance of a difference at least so large."""
        with np.errstate(divide="ignore"):
            return np.exp(np.interp(np.log(sizes), self.log_sizes, self.log_tails, left=0))


def calm_edges(prior: Prior) -> Bools:
    """The edges that the other nodes give no cause to suspect, or else the least suspect.

    An edge's own difference has no say, so the calm edges are a fair sample of the noise.
    """

    def is_low(values: Floats, limit: float) -> Bools:
        return values <= max(limit, np.quantile(values, 0.5, method="higher"))

    chance = prior.without_mean.sum(axis=0)
    return is_low(prior.roughness, CALM_ROUGHNESS) & is_low(chance, CALM_CHANCE)


def fit_null(sizes: Floats, shares: Floats, family: str) -> NullLaw:
    """Learn the law from positive `sizes`, each of which is worth a share of an observation."""
    unit = np.median(sizes) / ndtri(0.75)
    bins = np.rint(np.log(sizes / unit) / _STEP).clip(_BINS[0], _BINS[-1]) - _BINS[0]
    histogram = np.bincount(bins.astype(np.int64), shares, len(_BINS))
    chances, observed, flat, degrees = _tabulate(family)

    # A row for each law, and a column for each scale, from the largest to the smallest.
    likelihoods = np.array([np.correlate(np.log(density), histogram) for density in observed])
    posterior = chances[:, None] * np.exp(likelihoods - likelihoods.max())
    posterior /= posterior.sum()
    student = float(posterior[np.isfinite(degrees)].sum())
    heavy = 1.0 if family == "robust" else float(posterior[degrees <= HEAVY_DEGREES].sum())
    # Student's laws fit the same sizes at a smaller scale, so they have no say in a Gaussian's σ.
    told = np.isinf(degrees) | (heavy > 1 / 2)
    scales = chances[told] @ np.exp(likelihoods[told] - likelihoods[told].max())
    scale = np.exp(_STEP * np.average(np.arange(_SHIFT, -_SHIFT - 1, -1), weights=scales))

    density = np.sum([*map(np.correlate, flat, posterior)], axis=0)
    # The trapezoid rule from the right. No law has more beyond the grid than its last density.
    tails = _STEP * (np.cumsum(density[::-1])[::-1] - density / 2) + density[-1]
    log_tails = np.log(tails / (tails[0] + density[0]))
    return NullLaw(float(unit * scale), student, heavy, np.log(unit) + _STEP * _BINS, log_tails)


@cache
def _tabulate(family: str) -> tuple[Floats, Floats, Floats, Floats]:
    """The fields of the candidate laws, with the densities of a size's logarithm."""
    x = np.exp(_STEP * np.arange(_BINS[0] - _SHIFT, _BINS[-1] + _SHIFT + 1))
    chances, observed, flat, degrees = map(np.array, zip(*candidate_laws(x, family), strict=True))
    return chances, (2 * x * observed).clip(1e-300), (2 * x * flat).clip(1e-300), degrees
