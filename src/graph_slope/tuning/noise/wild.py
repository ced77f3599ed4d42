"""Values that lie so far from all others that no fit should see them."""

import numpy as np
from scipy.special import pdtrc

from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.typing import Bools, Floats

FAR = 6.0  # standard deviations beyond the neighbours: no Gaussian noise reaches there


def find_wild(data: Neighbours, deviations: Floats) -> Bools:
    """Lone values that noise cannot explain, and that lie half the others' range outside it."""
    wild = np.abs(data.excess) > FAR * deviations
    while wild.any():
        rest = data.y[(data.degrees > 0) & ~wild]
        low, high = (rest.min(), rest.max()) if rest.size else (-np.inf, np.inf)
        apart = wild & (np.maximum(data.y - high, low - data.y) > (high - low) / 2)
        if (apart == wild).all():
            break
        wild = apart
    return wild


def beyond_tail(data: Neighbours, wild: Bools, sigma: Floats) -> Bools:
    """The wild or very tall spikes that t₃ noise could not have made: so many, and so high."""
    heights = np.abs(data.excess) * np.sqrt(data.a) / sigma
    heights *= wild | (heights > 2 * FAR)
    tallest = np.sort(heights[heights > 0])[::-1]
    chances = pdtrc(np.arange(len(tallest)), 2 * len(heights) * tallest**-3.0)
    return heights >= tallest[chances < 0.002].min(initial=np.inf)
