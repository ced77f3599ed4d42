"""The notebook's plain FISTA, on many signals at a time, which spares most of its overhead."""

import numpy as np
from scipy.optimize import isotonic_regression

from graph_slope.graph import Graph
from graph_slope.typing import Floats
from reproduction.simulation.baseline import PlainSolver


def stopped_early(graph: Graph, y: Floats, w: Floats, gap: float) -> Floats:
    """What `PlainSolver.solve` gives for each column of y. A column leaves once it is done."""
    solver, fits, left = PlainSolver(graph), np.empty(y.shape), np.arange(y.shape[1])
    theta = ahead = np.zeros((len(w), len(left)))
    t = 1.0
    while len(left):
        v = ahead + solver.step * (solver.gradient @ (y - solver.divergence @ ahead))
        previous, theta = theta, v - _prox(v.T, w).T
        t, t_before = (1 + np.sqrt(1 + 4 * t * t)) / 2, t
        ahead = theta + (t_before - 1) / t * (theta - previous)
        beta = y - solver.divergence @ theta
        jumps = solver.gradient @ beta
        done = w[::-1] @ np.sort(np.abs(jumps), axis=0) - (theta * jumps).sum(axis=0) <= gap
        if done.any():
            fits[:, left[done]] = beta[:, done]
            left, y, theta, ahead = left[~done], y[:, ~done], theta[:, ~done], ahead[:, ~done]
    return fits


def _prox(rows: Floats, w: Floats) -> Floats:
    magnitudes = np.abs(rows, order="C")
    if w[0] == w[-1]:
        return np.copysign(np.maximum(magnitudes - w, 0), rows)
    order = np.argsort(-magnitudes)
    excess = np.take_along_axis(magnitudes, order, 1) - w
    # With each row wholly below the one before, one regression serves them all.
    drops = 2 * np.ptp(excess) * np.arange(len(rows))[:, None]
    pooled = isotonic_regression((excess - drops).ravel(), increasing=False).x
    np.put_along_axis(magnitudes, order, pooled.reshape(excess.shape) + drops, 1)
    return np.copysign(np.maximum(magnitudes, 0), rows)
