"""The noise's variance at each node, as the other nodes' residuals foretell it."""

import numpy as np

from graph_slope._kernels.adjacency import Adjacency
from graph_slope._kernels.jit import jit
from graph_slope.typing import Floats, Integers

WINDOWS = np.array([4, 12, 36])  # how many of the nearest nodes are averaged
LEVEL_WINDOW = 1 / 8  # the share of all nodes, nearest in level, that are averaged
LOUD = 2.5  # What a window has beyond so many times the usual variance is a guess of its own.
DEGREES = 8  # The blend is fitted under Student's law, so that a few spikes do not decide it.
EM_STEPS = 30


def local_variances(
    adjacency: Adjacency, levels: Floats, residuals: Floats, shares: Floats
) -> Floats:
    """The best blend of several guesses, scaled to a geometric mean of 1.

    Each guess is a mean square: of all the nodes, of the nearest, or of those at a like level.
    """
    squares = residuals**2 + 1e-18
    # One or two wild values must not swamp every mean.
    terms = np.column_stack([shares * squares.clip(max=np.sort(squares)[-3:][0]), shares])
    sums = np.dstack([_sum_nearest(adjacency, terms, WINDOWS), _sum_alike(levels, terms)])
    overall = np.full(len(squares), terms[:, 0].sum() / shares.sum())
    means = (sums[:, 0].T + 1e-3 * overall) / (sums[:, 1].T + 1e-3)
    loud = (means[:2] - LOUD * np.median(means[2])).clip(1e-3 * means[:2])
    variances = _blend(np.vstack([overall, means, loud]), squares, shares)
    return variances / np.exp(np.average(np.log(variances), weights=shares))


def _blend(guesses: Floats, squares: Floats, shares: Floats) -> Floats:
    parts = np.full(len(guesses), 1 / len(guesses))
    for _ in range(EM_STEPS):
        variances = parts @ guesses
        weights, tamed = shares / variances, squares / (DEGREES * variances + squares)
        parts *= (DEGREES + 1) * (guesses @ (weights * tamed)) / (guesses @ weights)
    return parts @ guesses


def _sum_alike(levels: Floats, terms: Floats) -> Floats:
    """For each node, the sums of the terms of the others whose levels rank nearest to its own."""
    _, ranks, sizes = np.unique(levels, return_inverse=True, return_counts=True)
    middles, reach = np.cumsum(sizes) - sizes / 2, (LEVEL_WINDOW * len(levels) + 0.1) / 2
    first, last = (np.searchsorted(middles, middles + side * reach) for side in (-1, 1))
    totals = np.column_stack([np.bincount(ranks + 1, term).cumsum() for term in terms.T])
    return ((totals[last] - totals[first])[ranks] - terms).clip(0)


@jit
def _sum_nearest(adjacency: Adjacency, terms: Floats, windows: Integers) -> Floats:
    """For each node, the sums of the terms of so many others, in breadth-first order."""
    starts, targets = adjacency.starts, adjacency.targets
    sums = np.zeros((len(terms), 2, len(windows)))
    visitor, queue = np.full(len(terms), -1), np.empty(windows[-1] + 1, np.int64)
    for centre in range(len(terms)):
        queue[0], visitor[centre], first, size = centre, centre, 0, 1
        while first < size < len(queue):
            for arc in range(starts[queue[first]], starts[queue[first] + 1]):
                if size == len(queue):
                    break
                if visitor[targets[arc]] != centre:
                    queue[size], visitor[targets[arc]] = targets[arc], centre
                    size += 1
            first += 1
        place, total, weight = 1, 0.0, 0.0
        for k, window in enumerate(windows):
            while place <= min(window, size - 1):
                total += terms[queue[place], 0]
                weight += terms[queue[place], 1]
                place += 1
            sums[centre, 0, k], sums[centre, 1, k] = total, weight
    return sums
