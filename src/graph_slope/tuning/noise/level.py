"""σ, from contrasts between neighbours that cancel the signal and leave the noise."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import chdtr, chdtri

from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.typing import Floats

MOST_CONTRASTS = 20_000  # They give σ to within 1%.
TRIM = 2.5  # in standard deviations
CAUTION = 3.0  # standard errors
VISIBLE = 0.2  # Noise shows if it makes this share of the peaks that it would make alone.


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

    def sigma(self, *, trim: bool) -> float:
        """The least of several estimates, since the signal can only add to each; or 0.

        They are compared by their upper confidence limits, so that a noisy one does not win by
        luck. Trimming drops jumps and spikes, and is not for noise that is itself mostly 0.
        """
        data, levels = self._data, []
        for groups in self._by_order():
            estimates = [e for values, dof in groups for e in _estimates(values, dof, trim)]
            levels.append(min(estimates, default=(np.inf, np.inf)))
        _, across, first, second = (variance for _, variance in levels)
        variance = min(levels)[1]
        # If the estimates are still falling steeply, what is left is signal.
        if 4 * second < first < np.inf or variance == np.inf:
            return 0.0
        # On a few nodes, some of the signal in the differences leaks into every contrast.
        leak = CAUTION * max(across - variance, 0) / np.sqrt(data.seen.sum())
        return float(np.sqrt(max(variance - leak, 0)))

    def _by_order(self) -> Iterator[list[tuple[Floats, float]]]:
        """Contrasts with their degrees of freedom, which overlaps make fewer than their number."""
        data, (i, j) = self._data, self._data.pairs
        y, a = data.y[data.degrees > 0], data.a[data.degrees > 0]
        centred = (y - np.average(y, weights=a)) * np.sqrt(a / (1 - a / a.sum()).clip(1e-9))
        yield [(centred, len(y) - 1)]
        degrees = np.bincount(np.concatenate([i, j]))
        yield [(data.differences, len(i) ** 2 / float(len(i) + degrees @ (degrees - 1.0) / 4))]
        quiet = [self.first[self.spread <= limit] for limit in self._quiet_limits]
        yield [(values, len(values) / (1 + len(values) / len(self.first))) for values in quiet]
        yield [(self.second, len(self.second) / 3)]

    @cached_property
    def _quiet_limits(self) -> Floats:
        if not self.spread.size:
            return np.empty(0)
        # Rounding must not decide between equal spreads.
        return np.quantile(self.spread, [1, 1 / 2, 1 / 8], method="lower") * (1 + 1e-6)


def _estimates(values: Floats, dof: float, trim: bool) -> Iterator[tuple[float, float]]:
    """Estimates of the variance, each after its upper confidence limit."""
    if dof < 1:
        return
    squares = values**2
    found = [(float(squares.mean()), dof)]
    if trim:
        found.append((_trimmed_mean(np.sort(squares)), dof / 3))
    for variance, freedom in found:
        yield variance * float(np.exp(CAUTION * (np.sqrt(2 / freedom) + 4 / freedom))), variance


def _trimmed_mean(squares: Floats) -> float:
    """The variance of the Gaussian that fits the sorted squares within TRIM of its deviations."""
    sums, shrinkage = np.cumsum(squares), chdtr(3, TRIM**2) / chdtr(1, TRIM**2)
    variance, count = squares[len(squares) // 2] / chdtri(1, 0.5), 0
    while count != (count := max(int(np.searchsorted(squares, TRIM**2 * variance)), 1)):
        variance = sums[count - 1] / count / shrinkage
    return float(variance)


def shows_noise(data: Neighbours, step: float) -> bool:
    """Whether nodes stand out from their neighbours as independent noise of any law makes them.

    Steps and smooth fields have few peaks. Where most unequal neighbours are one `step` apart,
    peaks are hidden by ties, and a node stands out if most of its neighbours are on one side of it.
    """
    above, below = (data.around > data.y).sum(axis=0), (data.around < data.y).sum(axis=0)
    side, degrees = np.maximum(above, below), data.degrees.clip(1)
    gaps = np.abs(data.y[data.pairs[0]] - data.y[data.pairs[1]])
    if 2 * np.count_nonzero(gaps > 1.5 * step) < np.count_nonzero(gaps):
        return bool(np.sum(2 * side > degrees) > VISIBLE * np.sum((above + below) / degrees))
    inner = (degrees > 1) & (side > 0)
    peaks, chance = np.sum(side[inner] == degrees[inner]), np.sum(2 / (degrees[inner] + 1))
    return bool(gaps.any() and peaks + 1 > VISIBLE * chance)
