"""95% intervals. With `among` = k they hold for k quantities at once, by Bonferroni's bound."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, stdtrit

from graph_slope.typing import Floats

_TAIL = 0.025


def student_margin(count: Any, error: Any, among: int = 1) -> Any:
    """Half the interval of a mean with this standard error; NaN for one replicate."""
    return stdtrit(count - 1.0, 1 - _TAIL / among) * error


def mean_interval(values: ArrayLike, among: int = 1) -> tuple[float, float, float]:
    """The mean, and the ends of Student's interval."""
    sample = np.asarray(values, float)
    error = sample.std(ddof=1) / np.sqrt(len(sample)) if len(sample) > 1 else np.nan
    mean, margin = float(sample.mean()), float(student_margin(len(sample), error, among))
    return mean, mean - margin, mean + margin


def ratio_interval(numerators: ArrayLike, denominators: ArrayLike) -> tuple[float, float, float]:
    """The ratio of two totals over independent replicates, and its interval by the delta method."""
    top, bottom = np.asarray(numerators, float), np.asarray(denominators, float)
    ratio = top.sum() / bottom.sum()
    return mean_interval(ratio + (top - ratio * bottom) / bottom.mean())


def coefficient_intervals(predictors: ArrayLike, response: ArrayLike) -> Floats:
    """Least squares with an intercept: a row for each predictor's coefficient and its two ends.

    The ends come from the residuals, so they widen where the model fits badly. All are NaN unless
    the data determine the coefficients and leave a residual.
    """
    y = np.asarray(response, float)
    design = np.column_stack([np.ones(len(y)), predictors])
    coefficients, squares, *_ = np.linalg.lstsq(design, y)
    if squares.size == 0:
        return np.full((design.shape[1] - 1, 3), np.nan)
    freedom = len(y) - design.shape[1]
    errors = np.sqrt(squares / freedom * np.linalg.inv(design.T @ design).diagonal())
    margins = student_margin(freedom + 1, errors)
    return np.column_stack([coefficients, coefficients - margins, coefficients + margins])[1:]


def share_interval(count: Any, total: Any, among: int = 1) -> tuple[Any, Any]:
    """Clopper and Pearson's exact interval for a probability."""
    low = betaincinv(count, total - count + 1, _TAIL / among)
    high = betaincinv(count + 1, total - count, 1 - _TAIL / among)
    return np.where(count == 0, 0, low)[()], np.where(count == total, 1, high)[()]
