"""The observations from which the noise is learnt, in a form that any continuous law can fit."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import ndtri

from graph_slope.boundaries.scores import Scores
from graph_slope.tuning.chance import uniform
from graph_slope.tuning.noise import COUNTS, Noise
from graph_slope.tuning.noise.neighbours import typical_size
from graph_slope.typing import Bools, Floats, Integers


class NoiseSample(NamedTuple):
    """The nodes that lie in a pair, numbered afresh."""

    nodes: Integers  # their numbers in the graph
    ends: Integers
    values: Floats  # in units of the typical difference
    unit: float
    precisions: Floats
    telling: Bools  # Noise does not show inside a patch that lies at a floor or a ceiling.
    keys: Integers  # an order of the nodes that does not depend on their numbers

    @classmethod
    def of(cls, ends: Integers, scores: Scores, noise: Noise, keys: Integers) -> Self:
        """A count, or a value that was rounded or cut off, stands for many. One is drawn."""
        nodes = np.flatnonzero(np.bincount(ends.ravel()))
        ends = np.searchsorted(nodes, ends)
        y, a, draws = scores.values[nodes], scores.precisions[nodes], uniform(keys, 0)[nodes]
        free = ends[(y[ends] > y.min()).any(axis=1) & (y[ends] < y.max()).any(axis=1)]
        counts = noise.family in COUNTS
        values = np.sqrt(y**2 + 4 * draws / a) if counts else y + noise.step * (draws - 1 / 2)
        unit = typical_size(differences(free, values, a))
        if not counts:
            values += unit / np.sqrt(a) * _beyond_limits(y, uniform(keys, 1)[nodes])
        # Squares must not overflow.
        values = ((values - np.median(values)) / unit).clip(-1e50, 1e50)
        telling = np.bincount(free.ravel(), minlength=len(y)) > 0
        return cls(nodes, ends, values, unit, a, telling, keys[nodes])


def differences(ends: Integers, values: Floats, precisions: Floats) -> Floats:
    """Across each pair, scaled so that noise alone would give them a variance of σ²."""
    i, j = ends.T
    return (values[j] - values[i]) / np.sqrt(1 / precisions[i] + 1 / precisions[j])


def _beyond_limits(y: Floats, draws: Floats) -> Floats:
    """How far to move the nodes that share the least or greatest value, to give a Gaussian tail."""
    moves = np.zeros(len(y))
    for limit, sign in ((y.min(), 1), (y.max(), -1)):
        cut = y == limit
        if cut.sum() > 1:
            share = cut.mean()
            moves[cut] = sign * (ndtri(share * draws[cut]) - ndtri(share))
    return moves
