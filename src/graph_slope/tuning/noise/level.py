"""σ, from contrasts between neighbours that cancel the signal and leave the noise."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import chdtr, chdtri, entr, ndtr

from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.typing import Floats, Integers

MOST_CONTRASTS = 20_000  # They give σ to within 1%.
FEW = 30  # nodes: on so few, a signal that shows at all cannot be told from the noise
TRIM = 2.5  # in standard deviations
CAUTION = 3.0  # standard errors
VISIBLE = 0.2  # Noise shows if it makes this share of the peaks that it would make alone.


class Level(NamedTuple):
    """σ, which is 0 if no noise was seen."""

    least: float  # of several estimates, since the signal can only add to each
    safe: float  # lower on few nodes, since too large a σ erases the signal
    fall: float  # the least variance over the plainest, or 1 if the signal cannot swell the least


class Contrasts:
    """Each node against its neighbours' mean, scaled so that noise alone has a variance of σ².

    Attributes:
        first: the contrasts of the values, which cancel a slope.
        second: the contrasts of those contrasts, which cancel a curve too.
        spread: the variance among each node's neighbours. Under Gaussian noise it is independent
            of `first`, so choosing the nodes where it is low avoids jumps and biases nothing.
    """

    def __init__(self, data: Neighbours) -> None:
        self._data, n = data, len(data.y)
        self.nodes = nodes = data.some(data.degrees > 1, MOST_CONTRASTS)
        weights = data.of(data.a)
        shares = weights / np.where(data.degrees > 0, weights.sum(axis=0), 1)
        columns = np.vstack([np.arange(n), data.table.clip(0)]).T
        entries = np.vstack([np.ones(n), -shares]).T
        starts = np.arange(n + 1) * columns.shape[1]
        contrast = sparse.csr_array((entries.ravel(), columns.ravel(), starts), shape=(n, n))
        y = np.nan_to_num(data.y - np.median(data.y[data.seen]))
        variances = 1 / np.where(data.seen, data.a, np.inf)
        rows, once = contrast[nodes], contrast @ y
        self.first = once[nodes] / np.sqrt(variances[nodes] + 1 / weights[:, nodes].sum(axis=0))
        self.second = rows @ once / np.sqrt((rows @ contrast).power(2) @ variances)
        deviations = y[data.table[:, nodes]] - (y - once)[nodes]
        self.spread = (weights[:, nodes] * deviations**2).sum(axis=0) / (data.degrees[nodes] - 1)

    def level(self, *, trim: bool) -> Level:
        """Trimming drops jumps and spikes, and is not for noise that is itself mostly 0."""
        orders = [
            [estimate for values, dof in groups for estimate in _estimates(values, dof, trim)]
            for groups in self._by_order(trim)
        ]
        total, across, first, second = map(_least, orders)
        least = _least([estimate for order in orders for estimate in order])
        if not (min(total, across, first, second) and least < np.inf):
            return Level(0.0, 0.0, 1.0)
        fall = min(total, across, first, second, least) / max(min(total, across), least)
        # On few nodes a strong signal leaks into every contrast, so the fall is carried on.
        kept = fall ** (np.log(max(total / least, 1)) * (2.5 * FEW / self._data.seen.sum()) ** 2)
        # If the estimates are still falling steeply, what is left is signal.
        if 4 * kept < 1 or 4 * second < first < np.inf:
            return Level(0.0, 0.0, 1.0)
        # A smooth signal's fall has ended where the two finest contrasts agree.
        settled = (min(first, second) / max(first, second)) ** 4 if first + second < np.inf else 0
        return Level(float(np.sqrt(least)), float(np.sqrt(least * kept)), max(fall, settled))

    def _by_order(self, trim: bool) -> Iterator[list[tuple[Floats, float]]]:
        """Contrasts with their degrees of freedom, which overlaps make fewer than their number."""
        data, (i, j) = self._data, self._data.pairs
        y, a = data.y[data.degrees > 0], data.a[data.degrees > 0]
        groups = _groups(y, a) if trim else np.zeros(len(y), np.int64)
        masses = np.bincount(groups, a)[groups]
        centred = y - np.bincount(groups, a * y)[groups] / masses
        yield [(centred * np.sqrt(a / (1 - a / masses).clip(1e-9)), len(y) - 1 - groups.max())]
        degrees = np.bincount(np.concatenate([i, j]))
        yield [(data.differences, len(i) ** 2 / float(len(i) + degrees @ (degrees - 1.0) / 4))]
        quiet = [self.first[self.spread <= limit] for limit in self._quiet_limits]
        yield [(values, len(values) / (1 + len(values) / len(self.first))) for values in quiet]
        yield [(self.second, len(self.second) / 3)]

    @cached_property
    def _quiet_limits(self) -> Floats:
        if not self.spread.size:
            return np.empty(0)
        # A small share of a small graph would be too erratic.
        shares = [1, 1 / 2, 1 / 8] if self.spread.size > 2000 else [1, 1 / 2]
        # Rounding must not decide between equal spreads.
        return np.quantile(self.spread, shares, method="lower") * (1 + 1e-6)


def _groups(y: Floats, a: Floats) -> Integers:
    """0 for the low values and 1 for the high, if they form two groups about 5σ apart; else all 0.

    On a small or dense graph, most contrasts of a signal with two levels straddle a jump.
    """
    order, n = np.argsort(y), len(y)
    y, a, shares = y[order] - np.average(y, weights=a), a[order], np.arange(1, n) / n
    below, above = np.cumsum(a)[:-1], np.cumsum(a[::-1])[-2::-1]
    between = np.cumsum(a * y)[:-1] ** 2 * (1 / below + 1 / above)
    # To name each value's group costs its entropy, which is all that uniform noise would gain.
    left = (a @ y**2 - between) * np.exp(2 * (entr(shares) + entr(1 - shares)))
    groups = np.zeros(n, np.int64)
    if left.min() < 2 / 3 * (a @ y**2):
        groups[order[left.argmin() + 1 :]] = 1
    return groups


def _estimates(values: Floats, dof: float, trim: bool) -> Iterator[tuple[float, float]]:
    """Estimates of the variance, each after its degrees of freedom."""
    if dof < 1:
        return
    squares = values**2
    if not trim:
        yield dof, float(squares.mean())
        return
    squares.sort()
    # No noise reaches twice as far as the trimming, so leaving those out costs no precision.
    reach = (2 * TRIM) ** 2 * squares[len(squares) // 2] / chdtri(1, 1 / 2)
    yield dof, float(squares[squares <= reach].mean())
    variance, share = _trimmed_mean(squares)
    yield dof * share**2 / 2, variance


def _least(estimates: list[tuple[float, float]]) -> float:
    """The most precise estimate, unless a less precise one is lower than luck would make it."""
    least, precision = np.inf, np.inf
    for dof, variance in sorted(estimates, reverse=True):
        # They share their data, so their ratio varies less than either does (as in Hausman's test).
        apart = dof / max(1 - dof / precision, 1 / 3)
        if least == np.inf or (
            dof > 12 and variance < least * chdtri(apart, ndtr(CAUTION)) / apart
        ):
            least, precision = variance, dof
    return least


def _trimmed_mean(squares: Floats) -> tuple[float, float]:
    """The variance of the Gaussian that fits the sorted squares within TRIM of its deviations, and
    the share of them that it holds."""
    sums, shrinkage = np.cumsum(squares), chdtr(3, TRIM**2) / chdtr(1, TRIM**2)
    variance, count = squares[len(squares) // 2] / 2, 0
    while count != (count := max(int(np.searchsorted(squares, TRIM**2 * variance)), 1)):
        variance = sums[count - 1] / count / shrinkage
    return float(variance), count / len(squares)


def shows_noise(data: Neighbours) -> bool:
    """Whether there are peaks, above or below all their neighbours, as noise of any law makes them.

    Steps and smooth fields have far fewer than their own values would have if shuffled.
    """
    above, below = (data.around > data.y).sum(axis=0), (data.around < data.y).sum(axis=0)
    inner = data.degrees > 1  # A leaf differs from its one neighbour with or without noise.
    uneven = inner & (above + below > 0)
    if not uneven.any():
        return not inner.any()
    peaks = np.count_nonzero(inner & (np.maximum(above, below) == data.degrees))
    shares = np.unique(data.y[data.seen], return_counts=True)[1] / data.seen.sum()
    lower, higher = np.cumsum(shares) - shares, 1 - np.cumsum(shares)
    chance = sum(
        count * shares @ (lower**d + higher**d) / (1 - shares @ shares**d)
        for d, count in zip(*np.unique(data.degrees[uneven], return_counts=True), strict=True)
    )
    # Level ground is itself evidence against noise, and a few nodes may lack peaks by luck.
    rough = uneven.sum() / inner.sum()
    return bool(peaks + rough > VISIBLE * (2 - rough) * chance)
