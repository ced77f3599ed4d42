"""σ, from contrasts between neighbours that cancel the signal and leave the noise."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import chdtr, chdtri, entr, ndtr

from graph_slope.tuning.noise.neighbours import CAUTION, Neighbours, robust_deviation
from graph_slope.typing import Bools, Floats, Integers

TRIM = 2.5  # in standard deviations


class Variance(NamedTuple):
    dof: float
    value: float


class Contrasts:
    """Each node against its neighbours' mean, scaled so that noise alone has a variance of σ².

    Attributes:
        around: the neighbours' mean.
        first: the contrasts of the values, which cancel a slope.
        second: the contrasts of those contrasts, which cancel a curve too.
        spread: the variance among each node's neighbours, or NaN where they are too few to show
            a jump. Under Gaussian noise it is independent of `first`, so choosing the nodes where
            it is low avoids jumps and biases nothing.
    """

    def __init__(self, data: Neighbours) -> None:
        self.data, n, linked = data, len(data.y), data.degrees > 0
        weights = data.of(data.a)
        masses = weights.sum(axis=0)
        columns = np.vstack([np.arange(n), data.table.clip(0)]).T
        entries = np.vstack([linked, -weights / np.where(linked, masses, 1)]).T
        starts = np.arange(n + 1) * columns.shape[1]
        once = sparse.csr_array((entries.ravel(), columns.ravel(), starts), shape=(n, n))
        y = np.nan_to_num(data.y - np.median(data.y[data.seen]))
        variances = 1 / np.where(data.seen, data.a, np.inf)
        contrasts, inner = once @ y, data.degrees > 1
        self.first = contrasts / np.sqrt(np.where(linked, once.power(2) @ variances, 1))
        self.around, self.second = data.y - contrasts, np.zeros(n)
        twice = once[inner] @ once
        self.second[inner] = twice @ y / np.sqrt(twice.power(2) @ variances)
        squares = (weights * (y[data.table] - y + contrasts) ** 2).sum(axis=0)
        # The most precise neighbour must be checked by the others.
        checked = 2 * (masses - weights.max(axis=0)) > np.minimum(data.a, masses)
        self.spread = squares / np.where(checked, data.degrees - 1, np.nan)

    def level(self, where: Bools | bool = True, *, trim: bool = True) -> float:
        """The least of several estimates of σ, since the signal can only add to each.

        Trimming drops jumps and spikes. It is not for noise that is itself mostly 0.
        """
        estimates = [
            estimate(values, dof)
            for values, dof in self._samples(where & (self.data.degrees > 0), trim)
            for estimate in ((_bulk, _trimmed) if trim else (_plain,))
            if dof >= 1
        ]
        return float(np.sqrt(_least(estimates)))

    def calmest(self, nodes: Integers, share: float) -> Floats:
        """The first contrasts at this share of the nodes: those whose neighbours agree best."""
        spreads = self.spread[nodes]
        low, high = np.quantile(spreads, [share, 0.9], method="lower")
        return self.first[nodes[spreads <= low + 1e-9 * high]]  # Rounding must not break a tie.

    def settled(self) -> float:
        """The share of the finest contrasts that is surely noise, since they have stopped falling.

        If they fall, the signal may be a random walk. It leaves six times their fall in them.
        """
        inner = self.data.degrees > 1
        if not inner.any():
            return 0.0
        first, second = (_bulk(values[inner], 1).value for values in (self.first, self.second))
        doubt = CAUTION**2 / np.sqrt(inner.sum())
        return float(1 - 6 * abs(first / second - 1) - doubt) if second else 0.0

    def _samples(self, where: Bools, trim: bool) -> list[tuple[Floats, float]]:
        """Contrasts with their degrees of freedom, which overlaps make fewer than their number."""
        data, (i, j) = self.data, self.data.pairs
        y, a = data.y[where], data.a[where]
        groups = _groups(y, a) if trim else np.zeros(len(y), np.int64)
        masses = np.bincount(groups, a)[groups]
        centred = y - np.bincount(groups, a * y)[groups] / masses
        within, inner = where[i] & where[j], where & (data.degrees > 1)
        degrees, count = np.bincount(np.concatenate([i[within], j[within]])), within.sum()
        samples = [
            (centred * np.sqrt(a / (1 - a / masses).clip(1e-9)), len(y) - 1 - groups.max()),
            (data.differences[within], count**2 / max(count + degrees @ (degrees - 1.0) / 4, 1)),
            (self.first[inner], inner.sum() / 2),
            (self.second[inner], inner.sum() / 3),
        ]
        checked = np.flatnonzero(where & ~np.isnan(self.spread))
        # A small share of a small graph would be too erratic.
        for share, fewest in ((1 / 2, 1), (1 / 8, 2000)):
            if len(checked) >= fewest:
                calm = self.calmest(checked, share)
                samples.append((calm, len(calm) / (1 + share)))
        return samples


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


def _plain(values: Floats, dof: float) -> Variance:
    return Variance(dof, float(np.mean(values**2)))


def _bulk(values: Floats, dof: float) -> Variance:
    """No noise reaches twice as far as the trimming, so leaving those out costs no precision."""
    return _plain(values[np.abs(values) <= 2 * TRIM * robust_deviation(values)], dof)


def _trimmed(values: Floats, dof: float) -> Variance:
    """That of the Gaussian which fits the values within TRIM of its deviations."""
    squares = np.sort(values**2)
    sums, shrinkage = np.cumsum(squares), chdtr(3, TRIM**2) / chdtr(1, TRIM**2)
    variance, count = squares[len(squares) // 2] / 2, 0
    while count != (count := max(int(np.searchsorted(squares, TRIM**2 * variance)), 1)):
        variance = sums[count - 1] / count / shrinkage
    return Variance(dof * (count / len(squares)) ** 2 / 2, float(variance))


def _least(estimates: list[Variance]) -> float:
    """The most precise estimate, unless a less precise one is lower than luck would make it."""
    least, *others = sorted(estimates, reverse=True) or [Variance(0, 0)]
    for other in others:
        # They share their data, so their ratio varies less than either does (as in Hausman's test).
        apart = other.dof / max(1 - other.dof / least.dof, 1 / 3)
        if other.dof > 12 and other.value < least.value * chdtri(apart, ndtr(CAUTION)) / apart:
            least = other
    return least.value
