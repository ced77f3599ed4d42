"""Checks of the regressors' parameters. scikit-learn's own are private, and may move."""

from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from graph_slope._inputs.numbers import as_floats, as_weights, require
from graph_slope.typing import Floats

Rule = tuple[str, Callable[[Any], bool]]

_FLAG: Rule = ("True or False", lambda x: isinstance(x, bool | np.bool_))
_POSITIVE: Rule = ("a number > 0", lambda x: isinstance(x, Real) and 0 < float(x) < np.inf)
_RULES: dict[str, Rule] = {
    "fit_intercept": _FLAG,
    "warm_start": _FLAG,
    "tol": _POSITIVE,
    "path_tol": _POSITIVE,
    "max_iter": ("an integer ≥ 1", lambda x: isinstance(x, Integral) and int(x) >= 1),
    "n_jobs": (
        "None or an integer but 0",
        lambda x: x is None or (isinstance(x, Integral) and x != 0),
    ),
    "shape": (
        "'slope', 'lasso' or a value per edge",
        lambda x: not isinstance(x, str) or x in ("slope", "lasso"),
    ),
    "alphas": (
        "None, a number of values ≥ 1, or a list of them",
        lambda x: x is None or (int(x) >= 1 if isinstance(x, Integral) else np.ndim(x) == 1),
    ),
}


def check_parameters(parameters: Mapping[str, Any]) -> None:
    for name, (wanted, holds) in _RULES.items():
        if name in parameters and not holds(parameters[name]):
            raise ValueError(f"the {name!r} parameter must be {wanted}, not {parameters[name]!r}")


def as_sample_weights(weights: Any, n_samples: int) -> Floats:
    if weights is None or isinstance(weights, Real):
        weights = np.full(n_samples, 1.0 if weights is None else weights)
    checked = as_weights(weights, "sample_weight", n_samples, "sample", zero=True)
    if not checked.any():
        raise ValueError("sample_weight must not be zero for every sample")
    return checked


def as_alphas(alphas: Any) -> Floats:
    """Listed values of α, in decreasing order."""
    listed = as_floats(alphas, "alphas")
    if not listed.size:
        raise ValueError(f"alphas must list at least one number, not {alphas!r}")
    require(listed >= 0, listed, "alphas", "≥ 0")
    return np.sort(listed)[::-1]
