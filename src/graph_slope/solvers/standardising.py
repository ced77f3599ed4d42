"""Bringing each signal to one scale, so that no solver depends on the data's units or offset."""

import math
from typing import Any

from graph_slope._kernels.jit import jit, summing
from graph_slope.typing import Floats

# At the default tolerance of 10⁻⁹, jumps are resolved down to 10⁻⁶ of the signal's spread.
RESOLUTION_PER_TOL = 1e3


def standardise(y: Floats, a: Floats, reach: float, tol: float, signals: Any) -> None:
    """Centre and scale each row of y in place, and describe it in its record of `signals`.

    `reach` is about the most that the penalty moves a node.
    Unobserved nodes must hold some observed node's value, so as to leave the range unchanged.
    """
    # NumPy finds extremes several times as fast as a compiled loop does.
    _standardise(y, a, y.min(axis=1), y.max(axis=1), reach, tol, signals)


@jit
def _standardise(
    y: Floats, a: Floats, lows: Floats, highs: Floats, reach: float, tol: float, signals: Any
) -> None:
    for s in range(len(y)):
        row, mass, low, high = y[s], a[s if len(a) > 1 else 0], lows[s], highs[s]
        total, shift = _survey(row, mass)
        # Without a penalty the fit is y itself, which centring would round.
        centre = row[0] + shift / total if reach else 0.0
        # A power of two scales without rounding.
        scale = math.ldexp(1.0, max(math.frexp(max(high - centre, centre - low))[1], -1000))
        inverse = 1 / scale
        squares = _rescale(row, mass, centre, inverse)
        # On the penalty's own scale, an outlier cannot blur the other nodes.
        spread = min(math.sqrt(squares / total), reach * inverse)
        signal = signals[s]
        signal.centre, signal.scale, signal.w_factor = centre, scale, inverse
        signal.low, signal.high = (low - centre) * inverse, (high - centre) * inverse
        signal.gap_limit = tol * squares / 2
        signal.resolution = min(RESOLUTION_PER_TOL * tol, 0.1) * spread


@summing
def _survey(y: Floats, a: Floats) -> tuple[float, float]:
    """The total mass, and the weighted sum of y's differences from y[0]."""
    total = shift = 0.0
    for i in range(y.size):
        total += a[i]
        shift += a[i] * (y[i] - y[0])
    return total, shift


@summing
def _rescale(y: Floats, a: Floats, centre: float, factor: float) -> float:
    squares = 0.0
    for i in range(y.size):
        y[i] = value = (y[i] - centre) * (factor if a[i] > 0 else 0.0)
        squares += a[i] * value * value
    return squares
