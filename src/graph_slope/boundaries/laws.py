"""The laws that a node's residual may follow, tabulated once.

A law is written as the Gaussian score Φ⁻¹(F(x)) of each x on a grid, which keeps both tails exact.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from graph_slope.typing import Floats

# The chances beforehand of Gaussian noise, of that with lone nodes of signal, and of other noise.
KIND_CHANCES = (0.3, 0.2, 0.5)
LONE_SHARES = (0.002, 0.005, 0.015, 0.04, 0.1, 0.22)
LONE_SPREADS, LONE_HEIGHTS = (4, 8, 25, 100), (-14, -8, -5, 5, 8, 14)
MILD_TAILS = (0.04, 0.1)  # Rare lone nodes may also come with these h, so as not to hide a tail.
# Other noise follows Tukey's g-and-h laws. Student's is close to g = 0 and h = 1/degrees.
SKEWS = (-1.6, -1.1, -0.75, -0.5, -0.3, -0.15, 0, 0.15, 0.3, 0.5, 0.75, 1.1, 1.6)
TAILS = (0, 0.02, 0.05, 0.1, 0.16, 0.24, 0.35, 0.6, 1)

PLACES = np.linspace(-8, 8, 321)  # Densities are given at the sinh of these.
LOG_SIZES = np.linspace(-4, 8, 241)
_X, _Z = np.sinh(np.linspace(-14, 14, 2801)), np.linspace(-14, 14, 5601)

Row = tuple[float | Floats, ...]


class Laws(NamedTuple):
    """A row for each law. All have the median and the median deviation of a standard Gaussian."""

    chances: Floats  # beforehand
    alike: Floats  # the share of the nodes that are lone, and all of about one height
    departures: Floats  # how far the noise is from Gaussian: h + g²
    sigmas: Floats  # the deviation of the Gaussian part
    log_densities: Floats
    tails: Floats  # the chance that two nodes' noise differs by √2 times each size


@cache
def candidate_laws() -> Laws:
    kinds = [[_row(1, _X)], list(_with_lone_nodes()), list(_other_noise())]
    laws = Laws(*map(np.array, zip(*chain(*kinds), strict=True)))
    kind = np.repeat(range(len(kinds)), [len(rows) for rows in kinds])
    chances = laws.chances * (KIND_CHANCES / np.bincount(kind, laws.chances))[kind]
    return laws._replace(chances=chances)


def _with_lone_nodes() -> Iterator[Row]:
    """Their heights are widely spread, or else alike. A few of them are wild."""
    heights = [(6, 0, float(spread)) for spread in LONE_SPREADS]
    heights += [(1, height, max(1, abs(height) / 5)) for height in LONE_HEIGHTS]
    for h in (0, *MILD_TAILS):
        belief, shares = (1 / 8, LONE_SHARES[:3]) if h else (1, LONE_SHARES)
        noise = _tukey(0, h)
        tail = _difference_tail(noise)
        for share, (chance, height, spread) in product(shares, heights):
            lone = 0.95 * ndtr((_X - height) / spread) + 0.05 * np.arctan2(20, -_X) / np.pi
            z = ndtri((1 - share) * ndtr(noise) + share * lone)
            yield _row(belief * chance, z, h, share * bool(height), tail)


def _other_noise() -> Iterator[Row]:
    """Tails heavier than Student's t₃ are rare."""
    for g in SKEWS:
        for h in TAILS[::2] if g else TAILS[1:]:
            yield _row(1 / max(3 * h, 1) ** 3, _tukey(g, h), h + g**2)


def _tukey(g: float, h: float) -> Floats:
    return np.interp(_X, (np.expm1(g * _Z) / g if g else _Z) * np.exp(h * _Z**2 / 2), _Z)


def _row(
    chance: float, z: Floats, departure: float = 0, alike: float = 0, tail: Floats | None = None
) -> Row:
    """`tail` is that of the noise alone, if the law has lone nodes too."""
    median, radii = np.interp(0, z, _X), _X[_X > 0]
    within = ndtr(np.interp(median + radii, _X, z)) - ndtr(np.interp(median - radii, _X, z))
    unit = np.interp(1 / 2, within, radii) / ndtri(3 / 4)
    x, density = np.sinh(PLACES), np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi) * np.gradient(z, _X)
    # No one value may rule a law out.
    density = unit * np.interp(median + unit * x, _X, density) + 1e-5 / (1 + x**4)
    tail, sigma = (_difference_tail(z), 1) if tail is None else (tail, 1 / unit)
    log_tail = np.interp(LOG_SIZES + np.log(unit), LOG_SIZES, np.log(tail + 1e-300))
    return chance, alike, departure, sigma, np.log(density), np.exp(log_tail)


def _difference_tail(z: Floats) -> Floats:
    scores, gaps = _Z[::50], np.sqrt(2) * np.exp(LOG_SIZES)
    weights, first = np.exp(-(scores**2) / 2), np.interp(scores, z, _X)
    return 2 * ndtr(-np.interp(first + gaps[:, None], _X, z)) @ weights / weights.sum()
