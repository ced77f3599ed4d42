"""Noise of any law is white: a value's rank among its neighbours' is left to chance.

A signal is smoother than that, so this tells one from the other without a model of either.
"""

import numpy as np

from graph_slope.tuning.noise.neighbours import FEW, Neighbours
from graph_slope.typing import Bools

WHITE = 0.85  # Noise on a signal with some jumps is still so white, and most textures are not.
VISIBLE = 0.2  # Noise shows if it makes this share of the peaks that it would make alone.


def whiteness(data: Neighbours, where: Bools | bool = True) -> tuple[float, float]:
    """How much two neighbours of a node tend to lie on the same side of it, and a standard error.

    It is 1 for noise, 0 for a random walk along a path, and negative on a slope.
    """
    inner = where & (data.degrees > 1)
    if inner.sum() < FEW / 3:  # As on a star, nothing speaks against noise.
        return 1.0, 0.0
    signs, d = np.nan_to_num(np.sign(data.y - data.around)[:, inner]), data.degrees[inner]
    terms = 3 * (signs.sum(axis=0) ** 2 - d) / (d * (d - 1))
    return float(terms.mean()), float(max(terms.std(), 1) / np.sqrt(len(d)))


def is_white(data: Neighbours, where: Bools | bool = True) -> bool:
    value, error = whiteness(data, where)
    return abs(value - 1) < 1 - WHITE + 2.5 * error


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
