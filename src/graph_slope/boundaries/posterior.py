"""The law of a flat edge's difference, given the nodes' residuals.

A test rests on that law's far tail, of which a best fit says too little. So the tail is averaged
over laws and scales, by their posterior probabilities. Few data make that average heavy.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from graph_slope.boundaries.laws import LOG_SIZES, PLACES, candidate_laws
from graph_slope.boundaries.ties import typical_size
from graph_slope.tuning.noise import Family
from graph_slope.typing import Floats

HEAVY = 0.1  # A law that departs so far from the Gaussian, as Student's t₆ does, has heavy tails.
SPIKE = 3.5  # in σ


class NullLaw(NamedTuple):
    sigma: float  # the scale of its bulk
    heavy: float  # from 0 for Gaussian noise, to 1 where the tails are surely heavy
    alike: float  # how many lone nodes are expected to have one height
    evidence: float  # the logarithm of the residuals' marginal likelihood
    log_sizes: Floats
    log_tails: Floats

    def p_values(self, sizes: Floats) -> Floats:
        """The chance of a difference at least so large, in standard errors if σ were 1."""
        with np.errstate(divide="ignore"):
            return np.exp(np.interp(np.log(sizes), self.log_sizes, self.log_tails, left=0))


def fit_law(residuals: Floats, shares: Floats, family: Family) -> NullLaw:
    """Each residual is worth a share of an observation.

    "gaussian" allows no other noise, and "robust" takes lone nodes for noise.
    """
    laws, size = candidate_laws(), shares.sum()
    residuals, shares = residuals[shares > 0], shares[shares > 0]
    residuals = residuals - np.median(residuals)
    unit, error = typical_size(residuals), 1 / np.sqrt(size + 1)
    # The grids span the errors of the two medians.
    log_scales = np.linspace(-1, 1, 25) * (5 * error + 0.15)
    shifts = np.linspace(-1, 1, 3) * (error + 0.02)
    bins, which = np.unique(np.rint(50 * np.arcsinh(residuals / unit)), return_inverse=True)
    x, counts = np.sinh(bins / 50), np.bincount(which, shares).astype(float)
    histograms = _histograms(x, counts, shifts, np.exp(log_scales))
    fits = histograms @ laws.log_densities.T - size * log_scales[:, None]
    if family == "gaussian":
        fits[..., laws.departures > 0] = -np.inf
    posterior = np.exp(fits - fits.max()).sum(axis=0) * laws.chances  # of each scale and law
    evidence = fits.max() + np.log(posterior.sum()) - size * np.log(unit)
    posterior /= posterior.sum()

    chances = posterior.sum(axis=0)
    sigma = np.exp(posterior.sum(axis=1) @ log_scales + chances @ np.log(laws.sigmas))
    heavy = chances @ (laws.departures / HEAVY).clip(max=1)
    by_scale = zip(log_scales, np.log(posterior @ laws.tails + 1e-300), strict=True)
    tail = sum(np.exp(np.interp(LOG_SIZES - log, LOG_SIZES, row)) for log, row in by_scale)
    if family == "robust":
        heavy, tail = 1, np.maximum(tail, _spike_tail(x, counts, sigma))
    alike, log_sizes = size * chances @ laws.alike, np.log(unit) + LOG_SIZES
    return NullLaw(float(unit * sigma), heavy, alike, evidence, log_sizes, np.log(tail))


def _spike_tail(x: Floats, counts: Floats, sigma: float) -> Floats:
    """The chance of each size, from a spike like those that were seen at either end of an edge."""
    spikes = np.abs(x) > SPIKE * sigma
    reached = ndtr((np.abs(x[spikes, None]) - np.sqrt(2) * np.exp(LOG_SIZES)) / sigma)
    return 2 * counts[spikes] @ reached / counts.sum()


def _histograms(x: Floats, counts: Floats, shifts: Floats, scales: Floats) -> Floats:
    """The counts at each of PLACES, for each shift and scale. Each is split between two places."""
    moved = np.arcsinh((x - shifts[:, None, None]) / scales[:, None])
    part, lower = np.modf((moved.clip(PLACES[0], PLACES[-2]) - PLACES[0]) / (PLACES[1] - PLACES[0]))
    shape = (len(shifts), len(scales), len(PLACES))
    lower = lower.astype(np.int64) + np.arange(0, np.prod(shape), shape[2]).reshape(*shape[:2], 1)
    weights = np.stack([1 - part, part]) * counts
    places = np.stack([lower, lower + 1])
    return np.bincount(places.ravel(), weights.ravel(), np.prod(shape)).astype(float).reshape(shape)
