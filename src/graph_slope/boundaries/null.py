"""The law of a flat edge's difference, as the edges in calm surroundings show it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import betaln, ndtri

from graph_slope.boundaries.prior import Prior
from graph_slope.typing import Bools, Floats

CALM_ROUGHNESS, CALM_CHANCE = 1.5, 0.1
# The laws that are compared. A lone node's jumps are Cauchy, at so many times the noise's scale.
LONE_SCALE, LONE_SHARES = 5.0, (0, 0.001, 0.003, 0.01, 0.02, 0.04, 0.08, 0.15, 0.25, 0.35, 0.5)
STUDENT_DEGREES = (1, 1.5, 2, 3, 4, 5, 7, 10, 15)
# Sizes and scales are in units of the median's estimate of σ, and 2% apart.
_STEP = 0.02
_SIZES, _SCALES = np.exp(_STEP * np.arange(-200, 300)), np.exp(_STEP * np.arange(-60, 25))


class NullLaw(NamedTuple):
    sigma: float  # of the Gaussian part
    heavy: bool  # whether Student's law fits better than a Gaussian, with or without lone nodes


def calm_edges(prior: Prior) -> Bools:
    """The edges that the other nodes give no cause to suspect, or else the least suspect.

    An edge's own difference has no say, so the calm edges are a fair sample of the noise.
    """

    def is_low(values: Floats, limit: float) -> Bools:
        return values <= max(limit, np.quantile(values, 0.5, method="higher"))

    chance = prior.without_mean.sum(axis=0)
    return is_low(prior.roughness, CALM_ROUGHNESS) & is_low(chance, CALM_CHANCE)


def fit_null(sizes: Floats, shares: Floats) -> NullLaw:
    """Fit positive differences by maximum likelihood. Each is worth a share of an observation."""
    unit = np.median(sizes) / ndtri(0.75)
    bins = np.rint(np.log(sizes / unit / _SIZES[0]) / _STEP).clip(0, len(_SIZES) - 1)
    histogram = np.bincount(bins.astype(np.int64), shares, len(_SIZES))
    gaussian, student = (table @ histogram for table in _log_densities())
    # Student's law must pay for its extra parameter, as in Akaike's criterion.
    heavy = student.max() > max(gaussian[0].max() + 1, gaussian.max())
    return NullLaw(float(unit * _SCALES[gaussian.max(axis=0).argmax()]), bool(heavy))


def ranked_p_values(sizes: Floats, calm: Bools) -> Floats:
    """The share of calm edges that differ as much as each edge, counting the edge itself."""
    reference = np.sort(sizes[calm])
    return (len(reference) - np.searchsorted(reference, sizes) + ~calm) / (len(reference) + ~calm)


@cache
def _log_densities() -> tuple[Floats, Floats]:
    """By share of lone nodes or by degrees of freedom, then by scale, then by size."""
    x, log_scales = _SIZES / _SCALES[:, None], np.log(_SCALES)[:, None]
    lone, degrees = (np.reshape(grid, (-1, 1, 1)) for grid in (LONE_SHARES, STUDENT_DEGREES))
    normal = np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)
    cauchy = LONE_SCALE / np.pi / (LONE_SCALE**2 + x**2)
    mixture = np.log((1 - lone) * normal + lone * cauchy + np.finfo(float).tiny)
    constant = betaln(degrees / 2, 0.5) + np.log(degrees) / 2
    student = -(degrees + 1) / 2 * np.log1p(x**2 / degrees) - constant
    return mixture - log_scales, student - log_scales
