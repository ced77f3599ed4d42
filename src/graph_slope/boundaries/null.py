"""The noise that the tests assume, learnt from the residuals of a fit of flat regions.

Rough ground may be fine signal under even noise, or noise that is stronger there. A fit tends to
confirm the account that it starts from. So each is fitted from its own side, and they then compete.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from graph_slope._kernels.adjacency import Adjacency, adjacency_of
from graph_slope.boundaries.laws import candidate_laws
from graph_slope.boundaries.posterior import NullLaw, fit_law
from graph_slope.boundaries.regions import Regions, fit_regions
from graph_slope.boundaries.sample import NoiseSample, differences
from graph_slope.boundaries.strength import local_variances
from graph_slope.tuning.noise import Family
from graph_slope.typing import Floats

ROUNDS, SETTLED = 3, 0.3  # The fit is repeated while the log-variances move by more, on average.
# Boundaries are priced for caution. In comparing fits, only this share of the price is fair.
FAIR_PRICE = 0.7
EVEN_ODDS = 1.5  # the logarithm of the odds beforehand, against each account of uneven noise


class Null(NamedTuple):
    law: NullLaw
    variances: Floats  # of each node's noise, relative to the law
    evidence: float  # the log-likelihood of this account of the data


def learn_null(sample: NoiseSample, family: Family) -> list[tuple[float, Null]]:
    """Each account of the noise, after its probability. "gaussian" noise is taken to be even."""
    # Boundaries swell the typical difference, so even noise starts below it.
    even, regions = _settle(sample, family, np.full(len(sample.values), 1 / 3))
    if family == "gaussian":
        return [(1.0, even)]
    adjacency = _adjacency(sample)
    from_above, _ = _settle(sample, family, _roughness(sample).clip(even.law.sigma**2), adjacency)
    from_below = _account(sample, family, regions, adjacency)
    # Lone nodes of one height may well crowd together. They are a level, which no noise makes.
    favour = EVEN_ODDS + sample.telling.sum() * even.law.expected(candidate_laws().alike) / 2
    chances = softmax([even.evidence + favour, from_above.evidence, from_below.evidence])
    return list(zip(chances, (even, from_above, from_below), strict=True))


def _settle(
    sample: NoiseSample, family: Family, variances: Floats, adjacency: Adjacency | None = None
) -> tuple[Null, Regions]:
    """Fit the regions and the noise in turn, from these variances."""
    for _ in range(ROUNDS):
        regions = fit_regions(sample.ends, sample.values, sample.precisions / variances)
        null = _account(sample, family, regions, adjacency)
        before, variances = variances, null.variances * null.law.sigma**2
        if np.abs(np.log(variances / before)).mean() < SETTLED:
            break
    return null, regions


def _account(
    sample: NoiseSample, family: Family, regions: Regions, adjacency: Adjacency | None
) -> Null:
    """The noise that these regions leave. With an adjacency, it may be uneven."""
    residuals = regions.residuals * np.sqrt(sample.precisions)
    shares, local = regions.shares * sample.telling, np.ones(len(residuals))
    if adjacency is not None:
        local = local_variances(adjacency, regions.levels, residuals, shares)
    law = fit_law(residuals / np.sqrt(local), shares, family)
    # What went into fitting the levels is scored too, as draws that vary as much as the jumps do.
    jumps = np.diff(regions.levels[sample.ends])
    mean_square = np.sum(jumps**2) / max(int(np.count_nonzero(jumps)), 1)
    spread = local * law.sigma**2 + sample.precisions * mean_square
    levels = (sample.telling - shares) @ np.log(2 * np.pi * np.e * spread) / 2
    return Null(law, local, float(law.evidence - levels - FAIR_PRICE * regions.price))


def _roughness(sample: NoiseSample) -> Floats:
    """The variance round each node, were all the differences within a few steps noise."""
    nodes = sample.ends.ravel()
    squares = differences(sample.ends, sample.values, sample.precisions) ** 2
    for _ in range(3):
        roughness = np.bincount(nodes, squares.repeat(2)) / np.bincount(nodes)
        squares = roughness[sample.ends].mean(axis=1)
    return roughness


def _adjacency(sample: NoiseSample) -> Adjacency:
    """Each node's neighbours come in the order of their keys."""
    first, second = sample.keys[sample.ends].T
    ends = sample.ends[np.argsort(first + second)]
    return adjacency_of(len(sample.keys), *np.ascontiguousarray(ends.T, np.uint32))
