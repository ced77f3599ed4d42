"""A cautious fit of flat regions, whose residuals show the noise."""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.jit import jit, leaf
from graph_slope.segmentation.merging import borders
from graph_slope.typing import Floats, Integers

# The log-likelihood that a boundary must gain: a toll, and more for each node of its length.
TOLL, LENGTH_PRICE = 1.5, 2.5
# The shares of that price at which merges are allowed in turn, so that the surest come first.
STAGES = (1 / 32, 1 / 8, 1 / 4, 1 / 2, 1, 1)
CORE = 3.0  # A region's level is the mean of the values within so many deviations of its median.


class Regions(NamedTuple):
    levels: Floats  # of each node's region
    residuals: Floats  # enlarged by as much as fitting the level shrank them
    shares: Floats  # of an observation, that each residual is worth
    price: float  # of all the boundaries, less that of the one cut which a region needs on a path


def fit_regions(ends: Integers, y: Floats, precisions: Floats) -> Regions:
    """No node is a region alone: it is for the law of the residuals to say what a lone node is."""
    labels, price = _merge_all(ends, y, precisions)
    sizes = np.bincount(labels)
    starts, ordered = np.cumsum(sizes) - sizes, y[np.lexsort((y, labels))]
    low, high = (ordered[starts + middle][labels] for middle in ((sizes - 1) // 2, sizes // 2))
    weights = precisions * (np.maximum(low - y, y - high) * np.sqrt(precisions) < CORE)
    weights /= np.bincount(labels, weights)[labels]
    levels = np.bincount(labels, weights * y).astype(float)[labels]
    return Regions(levels, (y - levels) / np.sqrt((1 - weights).clip(1e-9)), 1 - weights, price)


def _merge_all(ends: Integers, y: Floats, precisions: Floats) -> tuple[Integers, float]:
    n, (one, other) = len(y), ends.T
    lengths = LENGTH_PRICE * (1 / np.bincount(ends.ravel())[ends]).sum(axis=1)
    roots, levels, masses, sizes = np.arange(n), y.copy(), precisions.copy(), np.ones(n, np.int64)
    for turn, stage in enumerate([*STAGES, 1]):
        toll = TOLL + np.log(n / np.count_nonzero(roots == np.arange(n)))
        prices = toll + lengths
        losses = (levels[one] - levels[other]) ** 2 / (1 / masses[one] + 1 / masses[other])
        order, last = np.argsort(losses / prices), turn == len(STAGES)
        _merge(one[order], other[order], stage * prices[order], last, roots, levels, masses, sizes)
        one, other, lengths = borders(roots[one], roots[other], lengths, n)
    labels = np.unique(roots, return_inverse=True)[1]
    return labels, float((toll - LENGTH_PRICE) * labels.max() + lengths.sum())


@jit
def _merge(
    one: Integers,
    other: Integers,
    prices: Floats,
    absorb_lone: bool,
    roots: Integers,
    levels: Floats,
    masses: Floats,
    sizes: Integers,
) -> None:
    """Merge each pair of regions in turn, if sharing a level loses less than its price."""
    for k in range(len(one)):
        i, j = _root(roots, one[k]), _root(roots, other[k])
        if sizes[i] < sizes[j]:
            i, j = j, i
        gap = levels[j] - levels[i]
        alike = gap * gap < 2 * prices[k] * (1 / masses[i] + 1 / masses[j])
        if i != j and (alike or (absorb_lone and sizes[j] == 1)):
            if alike or sizes[i] == 1:  # A lone node must not drag its host's level away.
                masses[i] += masses[j]
                levels[i] += gap * masses[j] / masses[i]
            roots[j] = i
            sizes[i] += sizes[j]
    for node in range(len(roots)):
        roots[node] = _root(roots, node)


@leaf
def _root(roots: Integers, node: int) -> int:
    while roots[node] != node:
        node = roots[node]
    return node
