"""95% intervals. With `among` = k they hold for k quantities at once, by Bonferroni's bound."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, stdtrit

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


def share_interval(count: Any, total: Any, among: int = 1) -> tuple[Any, Any]:
    """Clopper and Pearson's exact interval for a probability."""
    low = betaincinv(count, total - count + 1, _TAIL / among)
    high = betaincinv(count + 1, total - count, 1 - _TAIL / among)
    return np.where(count == 0, 0, low)[()], np.where(count == total, 1, high)[()]
