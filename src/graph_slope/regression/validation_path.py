"""The held-out error along a decreasing, warm-started path of penalties α·shape."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from graph_slope.graph import Graph
from graph_slope.regression.problem import Regression
from graph_slope.regression.splitting import Iterate
from graph_slope.typing import Floats, Integers

PER_DECADE, MIN_DECADES, MAX_DECADES = 5, 3, 8
PATIENCE, IMPROVEMENT = 3, 0.01  # The path goes on while its last 3 points gained 1%.
TIE = 1e-9  # Errors this close differ by rounding, and the larger α wins.


class Fold:
    def __init__(
        self,
        graph: Graph,
        data: tuple[Any, Floats, Floats],
        train: Integers,
        test: Integers,
        fit_intercept: bool,
    ) -> None:
        X, y, weights = data
        if not (weights[train].any() and weights[test].any()):
            raise ValueError("a fold has only samples of zero weight to train or to test on")
        self._problem = Regression(graph, X[train], y[train], weights[train], fit_intercept)
        self._X, self._y, self._weights = X[test], y[test], weights[test]
        self.last: Iterate | None = None
        self.converged = True

    def error(self, lambdas: Floats, tol: float, max_iter: int) -> float:
        """Fit, starting from the previous fit, and return the held-out mean squared error."""
        fitted = self._problem.solve(lambdas, tol, max_iter, self.last)
        self.last, self.converged = fitted.last, self.converged and fitted.converged
        residual = self._y - self._X @ fitted.coef - fitted.intercept
        return float(np.average(residual**2, weights=self._weights))


def automatic_alphas(first: float) -> Floats:
    return first * np.logspace(0, -MAX_DECADES, PER_DECADE * MAX_DECADES + 1)


def walk(
    folds: Sequence[Fold], shape: Floats, alphas: Floats, tol: float, max_iter: int, *, stop: bool
) -> tuple[Floats, int, Iterate | None]:
    """The errors (a row per α, a column per fold), the best row, and a fold's fit there.

    May `stop` once the errors no longer fall.
    """
    errors, best, start = [], 0, None
    for alpha in alphas:
        errors.append([fold.error(alpha * shape, tol, max_iter) for fold in folds])
        means = np.mean(errors, axis=1)
        if means[-1] < (1 - TIE) * means[best]:
            best, start = len(means) - 1, folds[0].last
        long_enough = stop and len(means) > PER_DECADE * MIN_DECADES
        if long_enough and means[-PATIENCE:].min() >= (1 - IMPROVEMENT) * means[:-PATIENCE].min():
            break
    return np.array(errors), best, start
