"""The sorted-ℓ1 norm ‖v‖_w = Σ_j w_j |v|_(j), its dual norm and its prox."""

import numpy as np
from numpy.typing import ArrayLike

from graph_slope._inputs.numbers import as_floats, as_weights, require
from graph_slope.typing import Floats


def as_sequence(weights: ArrayLike, size: int, name: str = "weights") -> Floats:
    """Check `size` non-increasing weights ≥ 0, or repeat a single one."""
    if np.ndim(weights) == 0:
        weight = as_floats(weights, name)
        require(weight >= 0, weight, name, "≥ 0")
        return np.full(size, weight)
    sequence = as_weights(weights, name, size, "edge", zero=True)
    if (rises := np.flatnonzero(sequence[1:] > sequence[:-1])).size:
        j = rises[0]
        raise ValueError(
            f"{name} must not increase, but {name}[{j}] is {sequence[j]} "
            f"and {name}[{j + 1}] is {sequence[j + 1]}"
        )
    return sequence


def sorted_l1_norm(v: ArrayLike, weights: ArrayLike) -> float:
    """Σ_j w_j |v|_(j), where |v|_(j) is the j-th largest magnitude."""
    v, w = _checked(v, weights)
    return float(np.sort(np.abs(v))[::-1] @ w)


def sorted_l1_dual_norm(v: ArrayLike, weights: ArrayLike) -> float:
    """max_k Σ_{j≤k} |v|_(j) / Σ_{j≤k} w_j."""
    v, w = _checked(v, weights)
    if not v.any():
        return 0.0
    if not w.any():
        return np.inf
    return float(dual_norms(v, w))


def dual_norms(rows: Floats, w: Floats) -> Floats:
    """The dual norm of each row, for checked weights that are not all 0."""
    return np.max(np.cumsum(np.sort(np.abs(rows))[..., ::-1], axis=-1) / np.cumsum(w), axis=-1)


def sorted_l1_prox(v: ArrayLike, weights: ArrayLike) -> Floats:
    """argmin_x ½‖x − v‖² + ‖x‖_w."""
    from graph_slope._kernels.projection import prox  # numba is slow to import

    return prox(*_checked(v, weights))


def _checked(v: ArrayLike, weights: ArrayLike) -> tuple[Floats, Floats]:
    v = as_floats(v, "v")
    if v.ndim != 1:
        raise ValueError(f"v must be a vector, not of shape {v.shape}")
    return v, as_sequence(weights, v.size)
