"""Bringing each signal to one scale, so that no solver depends on the data's units or offset."""

import math

import numpy as np

from graph_slope.arrays import Floats
from graph_slope.jit import jit

# At the default tolerance of 10⁻⁹, jumps are resolved down to 10⁻⁶ of the signal's spread.
RESOLUTION_PER_TOL = 1e3


@jit
def standardise(y: Floats, a: Floats, w_max: float, tol: float) -> tuple[Floats, Floats, Floats]:
    """Centre and scale each row of y in place; return the centres, the scales and `Batch.limits`.

    Unobserved nodes must hold some observed node's value, so as to leave the range unchanged.
    """
    k, n = y.shape
    centres, scales, limits = np.empty(k), np.empty(k), np.empty((k, 5))
    for s in range(k):
        row, mass = y[s], a[min(s, len(a) - 1)]
        first = low = high = row[0]
        shift = total = squares = 0.0
        for i in range(n):
            low, high = min(low, row[i]), max(high, row[i])
            shift += mass[i] * (row[i] - first)
            total += mass[i]
        # Without a penalty the fit is y itself, which centring would round.
        centre = first + shift / total if w_max else 0.0
        # A power of two scales without rounding.
        scale = math.ldexp(1.0, max(math.frexp(max(high - centre, centre - low))[1], -1000))
        inverse = 1 / scale
        for i in range(n):
            row[i] = (row[i] - centre) * inverse if mass[i] else 0.0
            squares += mass[i] * row[i] * row[i]
        # The fit moves y by about w at most: on that scale an outlier cannot blur the rest.
        spread = min(math.sqrt(squares / total), w_max * inverse)
        centres[s], scales[s], limit = centre, scale, limits[s]
        limit[0], limit[1], limit[2] = inverse, (low - centre) * inverse, (high - centre) * inverse
        limit[3], limit[4] = tol * squares / 2, min(RESOLUTION_PER_TOL * tol, 0.1) * spread
    return centres, scales, limits
