"""The law of a flat edge's difference, as the edges in calm surroundings show it.

A test rests on that law's far tail, of which a best fit says too little. So the tail is averaged
over scales and over laws, by their posterior probabilities: Gaussian noise; Gaussian noise, with
some lone nodes that truly differ; and Student's laws. The fewer the data, the heavier that average.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from graph_slope.boundaries.prior import Prior
from graph_slope.typing import Bools, Floats

CALM_ROUGHNESS, CALM_CHANCE = 1.5, 0.1
# Lone nodes touch one of these shares of the edges. In standard errors, their jumps are spread
# widely, by Cauchy's law or by Gauss's, or else all have one of these sizes.
RARE_SHARES, COMMON_SHARES = (0.001, 0.003, 0.01, 0.02, 0.04), (0.1, 0.2, 0.35, 0.5)
LONE_SPREAD, LONE_SIZES = 5.5, (2, 2.5, 3, 3.5, 4, 5, 7)
STUDENT_DEGREES = (1, 1.5, 2, 3, 4, 5, 7, 10, 15)
USUAL_DEGREES = 3  # Fewer are less likely beforehand, by the cube of their ratio to it.
HEAVY_DEGREES = 7  # With more, the law is nearly Gaussian, and may be a Gaussian with a few jumps.
KIND_CHANCES = (0.4, 0.2, 0.4)  # beforehand: Gaussian, Gaussian with lone nodes, Student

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


class _Laws(NamedTuple):
    densities: Floats  # of the logarithm of a size: a row for each law, the Gaussian first
    chances: Floats  # beforehand
    degrees: Floats  # Student's, or infinite


def calm_edges(prior: Prior) -> Bools:
    """The edges that the other nodes give no cause to suspect, or else the least suspect.

    An edge's own difference has no say, so the calm edges are a fair sample of the noise.
    """

    def is_low(values: Floats, limit: float) -> Bools:
        return values <= max(limit, np.quantile(values, 0.5, method="higher"))

    chance = prior.without_mean.sum(axis=0)
    return is_low(prior.roughness, CALM_ROUGHNESS) & is_low(chance, CALM_CHANCE)


def fit_null(sizes: Floats, shares: Floats, family: str) -> NullLaw:
    """Learn the law from positive `sizes`, each of which is worth a share of an observation.

    The family "gaussian" rules out Student's laws, and "robust" takes lone nodes for noise.
    """
    laws, unit = _laws(), np.median(sizes) / ndtri(0.75)
    bins = np.rint(np.log(sizes / unit) / _STEP).clip(_BINS[0], _BINS[-1]) - _BINS[0]
    histogram = np.bincount(bins.astype(np.int64), shares, len(_BINS))
    allowed = np.isinf(laws.degrees) | (family != "gaussian")
    densities, degrees = laws.densities[allowed], laws.degrees[allowed]

    # A column for each scale, from the largest to the smallest.
    likelihoods = np.array([np.correlate(np.log(density), histogram) for density in densities])
    posterior = laws.chances[allowed, None] * np.exp(likelihoods - likelihoods.max())
    posterior /= posterior.sum()
    scale = np.exp(_STEP * posterior.sum(axis=0) @ np.arange(_SHIFT, -_SHIFT - 1, -1))
    student = float(posterior[np.isfinite(degrees)].sum())
    heavy = 1.0 if family == "robust" else float(posterior[degrees <= HEAVY_DEGREES].sum())

    if family != "robust":  # The lone nodes are signal, and the Gaussian is their noise.
        densities = np.where(np.isinf(degrees)[:, None], densities[0], densities)
    density = np.sum([*map(np.correlate, densities, posterior)], axis=0)
    # The trapezoid rule from the right. No law has more beyond the grid than its last density.
    tails = _STEP * (np.cumsum(density[::-1])[::-1] - density / 2) + density[-1]
    log_tails = np.log(tails / (tails[0] + density[0]))
    return NullLaw(float(unit * scale), student, heavy, np.log(unit) + _STEP * _BINS, log_tails)


@cache
def _laws() -> _Laws:
    x = np.exp(_STEP * np.arange(_BINS[0] - _SHIFT, _BINS[-1] + _SHIFT + 1))

    def bell(mean: float, deviation: Floats | float) -> Floats:
        return np.exp(-(((x - mean) / deviation) ** 2) / 2) / deviation / np.sqrt(2 * np.pi)

    # Student's noise is Gaussian, with an inverse gamma variance at each end of the edge.
    variances = np.exp(np.arange(-3, 17, 0.4))
    bells = bell(0, np.sqrt(np.add.outer(variances, variances) / 2).reshape(-1, 1))

    def student(degrees: float) -> Floats:
        chances = np.exp(-degrees / 2 * (np.log(variances) + 1 / variances))
        return np.outer(chances, chances).ravel() @ bells / chances.sum() ** 2

    cauchy = LONE_SPREAD / np.pi / (LONE_SPREAD**2 + x**2)
    # Only a wide Gaussian spread may be common: with the others, a Gaussian of too small a scale
    # could pass for noise whose tails are heavier than its own, or lighter.
    rare = [(1.0, cauchy)]
    rare += [(1 / len(LONE_SIZES), (bell(size, 1) + bell(-size, 1)) / 2) for size in LONE_SIZES]
    lone = [(chance, jumps, share) for chance, jumps in rare for share in RARE_SHARES]
    lone += [(1.0, bell(0, LONE_SPREAD), share) for share in RARE_SHARES + COMMON_SHARES]
    kinds = [
        [(1.0, bell(0, 1))],
        [(chance, (1 - share) * bell(0, 1) + share * jumps) for chance, jumps, share in lone],
        [(min(degrees, USUAL_DEGREES) ** 3, student(degrees)) for degrees in STUDENT_DEGREES],
    ]
    chances = [np.array([chance for chance, _ in kind], float) for kind in kinds]
    densities = np.array([2 * x * density for kind in kinds for _, density in kind])
    return _Laws(
        densities.clip(1e-300),
        np.concatenate([k * c / c.sum() for k, c in zip(KIND_CHANCES, chances, strict=True)]),
        np.append(np.full(len(kinds[0]) + len(kinds[1]), np.inf), STUDENT_DEGREES),
    )
