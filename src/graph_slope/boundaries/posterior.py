"""The law of a flat edge's difference, given the nodes' residuals.

A test rests on that law's far tail, of which a best fit says too little. So the tail is averaged
over laws and scales, by their posterior probabilities. Few data make that average heavy.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from graph_slope.boundaries.laws import LOG_SIZES, PLACES, candidate_laws
from graph_slope.tuning.noise import Family
from graph_slope.tuning.noise.neighbours import typical_size
from graph_slope.typing import Floats

HEAVY = 0.1  # A law that departs so far from the Gaussian, as Student's t₆ does, has heavy tails.
SPIKE = 3.5  # in σ


class NullLaw(NamedTuple):
    posterior: Floats  # of each scale, in rows, and each candidate law, in columns
    log_scales: Floats
    evidence: float  # the logarithm of the residuals' marginal likelihood
    least_tail: Floats | float = 0.0  # a floor for the p-values, at LOG_SIZES

    def expected(self, of_laws: Floats) -> float:
        return float(self.posterior.sum(axis=0) @ of_laws)

    @property
    def sigma(self) -> float:
        """The scale of the noise's bulk."""
        log_scale = self.posterior.sum(axis=1) @ self.log_scales
        return float(np.exp(log_scale + self.expected(np.log(candidate_laws().sigmas))))

    @property
    def heavy(self) -> float:
        """From 0 for Gaussian noise, to 1 where the tails are surely heavy."""
        return self.expected((candidate_laws().departures / HEAVY).clip(max=1))

    def p_values(self, sizes: Floats) -> Floats:
        """The chance of a difference at least so large, in standard errors if σ were 1."""
        grid = LOG_SIZES + self.log_scales.mean()
        log_tails = np.log(self.posterior @ candidate_laws().tails + 1e-300)
        by_scale = zip(self.log_scales, log_tails, strict=True)
        tail = np.exp([np.interp(grid - log, LOG_SIZES, row) for log, row in by_scale]).sum(axis=0)
        with np.errstate(divide="ignore"):
            return np.exp(
                np.interp(np.log(sizes), grid, np.log(tail.clip(self.least_tail)), left=0)
            )


def fit_law(residuals: Floats, shares: Floats, family: Family) -> NullLaw:
    """Each residual is worth a share of an observation.

    "gaussian" allows no other noise, and "robust" takes lone nodes for noise.
    """
    laws, size = candidate_laws(), shares.sum()
    residuals, shares = residuals[shares > 0], shares[shares > 0]
    residuals = residuals - np.median(residuals)
    unit, error = typical_size(residuals), 1 / np.sqrt(size + 1)
    # The grids span the errors of the two medians.
    log_scales = np.arange(-12, 13) / 12 * (5 * error + 0.15)
    shifts = np.arange(-1, 2) * (error + 0.02)
    bins = np.rint(50 * np.arcsinh(residuals / unit)).astype(np.int64)
    counts = np.bincount(bins - bins.min(), shares).astype(float)
    x, counts = np.sinh((np.flatnonzero(counts) + bins.min()) / 50), counts[counts > 0]
    places = np.arcsinh((x - shifts[:, None, None]) / np.exp(log_scales)[:, None])
    fits = _log_likelihoods(places, counts) - size * log_scales[:, None]
    if family == "gaussian":
        fits[..., laws.departures > 0] = -np.inf
    posterior = np.exp((fits - fits.max()).clip(-600)).sum(axis=0) * laws.chances
    evidence = fits.max() + np.log(posterior.sum()) - size * np.log(unit)
    law = NullLaw(posterior / posterior.sum(), log_scales + np.log(unit), evidence)
    if family == "robust":
        return law._replace(least_tail=_spike_tail(x, counts, law.sigma / unit))
    return law


def _spike_tail(x: Floats, counts: Floats, sigma: float) -> Floats:
    """The chance of each size, from a spike like those that were seen at either end of an edge."""
    spikes = np.abs(x) > SPIKE * sigma
    reached = ndtr((np.abs(x[spikes, None]) - np.sqrt(2) * np.exp(LOG_SIZES)) / sigma)
    return 2 * counts[spikes] @ reached / counts.sum()


def _log_likelihoods(places: Floats, counts: Floats) -> Floats:
    """Under each law, of each row of places. The tabulated densities are interpolated."""
    rows = places.reshape(-1, len(counts)).clip(PLACES[0], PLACES[-2])
    steps = (rows - PLACES[0]) / (PLACES[1] - PLACES[0])
    lower = steps.astype(np.int64)
    table = candidate_laws().log_densities.T[lower.min() : lower.max() + 2]
    cells = (lower - lower.min() + len(table) * np.arange(len(rows))[:, None]).ravel()
    size, upper = len(rows) * len(table), (steps - lower) * counts
    weights = np.bincount(cells, (counts - upper).ravel(), size)
    weights += np.bincount(cells + 1, upper.ravel(), size)
    return (weights.reshape(len(rows), -1) @ table).reshape(*places.shape[:-1], -1)
