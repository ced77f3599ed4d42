"""The held-out error along a decreasing, warm-started path of penalties α·shape."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.utils.parallel import Parallel, delayed

from graph_slope.regression.certificate import Certifier
from graph_slope.regression.problem import Regression
from graph_slope.regression.proposal import Proposal
from graph_slope.typing import Floats, Integers

PER_DECADE, MIN_DECADES, MAX_DECADES = 5, 3, 8
PATIENCE, IMPROVEMENT = 3, 0.01  # The path goes on while its last 3 points gained 1%.
TIE = 1e-9  # Errors this close differ by rounding, and the larger α wins.


class PathSettings(NamedTuple):
    shape: Floats
    tol: float
    max_iter: int


class Fold:
    """One split of the samples, and the held-out errors of its fits so far."""

    def __init__(
        self,
        certifier: Certifier,
        data: tuple[Any, Floats, Floats],
        train: Integers,
        test: Integers,
        fit_intercept: bool,
    ) -> None:
        X, y, weights = data
        if not (weights[train].any() and weights[test].any()):
            raise ValueError("a fold has only samples of zero weight to train or to test on")
        self._problem = Regression(certifier, X[train], y[train], weights[train], fit_intercept)
        self._X, self._y, self._weights = X[test], y[test], weights[test]
        self.errors: list[float] = []
        self.starts: list[Proposal | None] = []
        self.converged = True

    def extend(self, alphas: Floats, settings: PathSettings) -> None:
        """Fit at each α in turn, starting from the previous fit."""
        shape, tol, max_iter = settings
        for alpha in alphas:
            start = self.starts[-1] if self.starts else None
            fitted = self._problem.solve(alpha * shape, tol, max_iter, start)
            residual = self._y - self._X @ fitted.coef - fitted.intercept
            self.errors.append(float(np.average(residual**2, weights=self._weights)))
            self.starts.append(fitted.last)
            self.converged &= fitted.converged


def automatic_alphas(first: float, count: int | None) -> Floats:
    """`count` values over three decades, as in scikit-learn; or else all that a path may reach."""
    if count is None:
        return first * np.logspace(0, -MAX_DECADES, PER_DECADE * MAX_DECADES + 1)
    return first * np.logspace(0, -MIN_DECADES, count)


def walk(
    folds: Sequence[Fold], alphas: Floats, settings: PathSettings, n_jobs: int | None, *, stop: bool
) -> tuple[Floats, int]:
    """The errors, with a row per α and a column per fold, and the best row.

    May `stop` once the errors no longer fall.
    """
    sure = PER_DECADE * MIN_DECADES + 1 if stop else len(alphas)
    # The kernels and BLAS release the interpreter's lock, so threads suffice.
    with Parallel(n_jobs, require="sharedmem") as parallel:
        for stretch in np.split(alphas, range(sure, len(alphas))):
            parallel(delayed(fold.extend)(stretch, settings) for fold in folds)
            errors = np.column_stack([fold.errors for fold in folds])
            means = errors.mean(axis=1)
            if stop and means[-PATIENCE:].min() >= (1 - IMPROVEMENT) * means[:-PATIENCE].min():
                break
    return errors, int(np.argmax((1 - TIE) * means <= means.min()))
