"""Lone spikes: the tail of the noise if they grow out of its bulk, and otherwise hot spots."""

from functools import cache

import numpy as np
from scipy.special import chdtri, logsumexp, ndtr, ndtri

from graph_slope.solvers import minimise
from graph_slope.tuning.noise.level import Contrasts
from graph_slope.tuning.noise.neighbours import CAUTION, FEW, Neighbours
from graph_slope.tuning.noise.whiteness import is_white
from graph_slope.typing import Floats

# Johnson's laws, sinh(t·(Z + s)) for a Gaussian Z, as (t, s). They run from about Student's t₈ to
# t₂, and from a gamma's skew to a log-normal's.
SHAPES = ((0.45, 0), (0.7, 0), (1, 0), (0.3, 5), (0.3, -5), (0.55, 2), (0.55, -2))
_CUTS = np.concatenate([[-np.inf], np.sinh(np.linspace(-5, 5, 101)), [np.inf]])  # in units of σ


def has_heavy_tails(data: Neighbours, sigma: float) -> bool:
    """Whether such noise is, by its Bayes factor, likelier than Gaussian noise with hot spots.

    It rests on the nodes whose neighbours agree, since the others may be beside a jump.
    """
    if not is_white(data):  # The spikes are a texture's.
        return False
    contrasts = Contrasts(data.widened())
    freedom = np.arange(len(contrasts.data.table) + 1).clip(2) - 1
    limits = sigma**2 * chdtri(freedom, 0.02) / freedom
    calm = contrasts.first[contrasts.spread < limits[contrasts.data.degrees]]
    counts = np.histogram(calm / sigma, _CUTS)[0]
    light, heavy = (logsumexp(laws @ counts) - np.log(len(laws)) for laws in _laws())
    # A step between two levels can pass for a spike too, so each counts against a tail.
    # On a few nodes, the evidence is little more than luck.
    (i, j), spikes = data.pairs, np.abs(data.excess) * np.sqrt(data.a) > CAUTION / 2 * sigma
    steps = np.count_nonzero((np.abs(data.differences) > CAUTION * sigma) & ~spikes[i] & ~spikes[j])
    return bool(heavy - light > steps / 10 + 2 * FEW / (1 + len(calm)))


@cache
def _laws() -> tuple[Floats, Floats]:
    """The light laws and the heavy. A row has one's log-probabilities of falling between cuts."""
    x = _CUTS / np.geomspace(0.7, 2, 28)[:, None]  # σ is known only roughly.
    heavy = [*(_johnson(x, *shape) for shape in SHAPES), 0.94 * ndtr(x) + 0.06 * ndtr(x / 3.5)]
    # Hot spots have one height, or many. They point up, down, or both ways.
    heights = np.geomspace(4.5, 16, 7)[:, None]
    one, many = ndtr((_CUTS - heights) / np.hypot(1, heights / 7)), (4.5 / _CUTS.clip(4.5)) ** 0.5
    up = np.diff(np.vstack([one, 1 - many]))
    spots = np.vstack([up, up[:, ::-1], (up + up[:, ::-1]) / 2])

    def with_spots(laws: Floats, kinds: Floats, shares: list[float]) -> Floats:
        mixed = [(1 - share) * np.diff(laws) + share * kind for share in shares for kind in kinds]
        return np.log(np.vstack(mixed) + 1e-12)

    return (
        with_spots(ndtr(x), spots, [0, 0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5]),
        with_spots(np.vstack(heavy), spots, [0, 0.002]),
    )


def _johnson(x: Floats, tail: float, skew: float) -> Floats:
    """The distribution function, with a mean of 0 and a Gaussian's distance between quartiles."""
    mean, quartile = np.exp(tail**2 / 2) * np.sinh(tail * skew), ndtri(3 / 4)
    unit = np.cosh(tail * skew) * np.sinh(tail * quartile) / quartile
    return ndtr(np.arcsinh(mean + unit * x) / tail - skew)


def clip_spikes(data: Neighbours, sigma: float) -> Floats:
    """Bring each value to within two standard deviations of a rough fit around it.

    The neighbours' own values would not do: they would pass their noise on to it.
    """
    reach = 2 * sigma / np.sqrt(np.where(data.seen, data.a, np.inf))
    weight = 2 * sigma * np.sqrt(data.a.mean()) / data.graph.weights_or_ones.sum()
    tamed = np.where(data.degrees, data.y.clip(data.nearest - reach, data.nearest + reach), data.y)
    rough = minimise(data.graph, tamed, weight, observation_weights=data.a).beta
    around = np.vstack([rough, data.of(rough, np.nan)])
    return data.y.clip(np.fmin.reduce(around) - reach, np.fmax.reduce(around) + reach)
