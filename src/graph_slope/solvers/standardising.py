"""Bringing each signal to one scale, so that no solver depends on the data's units or offset."""

import math

import numpy as np

from graph_slope._kernels.jit import jit, summing
from graph_slope.typing import Floats

# At the default tolerance of 10⁻⁹, jumps are resolved down to 10⁻⁶ of the signal's spread.
RESOLUTION_PER_TOL = 1e3


@jit
def standardise(y: Floats, a: Floats, reach: float, tol: float) -> tuple[Floats, Floats, Floats]:
    """Centre and scale each row of y in place; return the centres, the scales and `Batch.limits`.

    `reach` is about the most that the penalty moves a node.
    Unobserved nodes must hold some observed node's value, so as to leave the range unchanged.
    """
    k = len(y)
    centres, scales, limits = np.empty(k), np.empty(k), np.empty((k, 5))
    for s in range(k):
        row, mass = y[s], a[min(s, len(a) - 1)]
        low, high, total, shift = _survey(row, mass)
        # Without a penalty the fit is y itself, which centring would round.
        centre = row[0] + shift / total if reach else 0.0
        # A power of two scales without rounding.
        scale = math.ldexp(1.0, max(math.frexp(max(high - centre, centre - low))[1], -1000))
        inverse = 1 / scale
        squares = _rescale(row, mass, centre, inverse)
        # On the penalty's own scale, an outlier cannot blur the other nodes.
        spread = min(math.sqrt(squares / total), reach * inverse)
        centres[s], scales[s], limit = centre, scale, limits[s]
        limit[0], limit[1], limit[2] = inverse, (low - centre) * inverse, (high - centre) * inverse
        limit[3], limit[4] = tol * squares / 2, min(RESOLUTION_PER_TOL * tol, 0.1) * spread
    return centres, scales, limits


@summing
def _survey(y: Floats, a: Floats) -> tuple[float, float, float, float]:
    """The range of y, the total mass, and the weighted sum of y's differences from y[0]."""
    first = low = high = y[0]
    total = shift = 0.0
    for i in range(y.size):
        low, high = min(low, y[i]), max(high, y[i])
        total += a[i]
        shift += a[i] * (y[i] - first)
    return low, high, total, shift


@summing
def _rescale(y: Floats, a: Floats, centre: float, factor: float) -> float:
    squares = 0.0
    for i in range(y.size):
        y[i] = value = (y[i] - centre) * (factor if a[i] > 0 else 0.0)
        squares += a[i] * value * value
    return squares
