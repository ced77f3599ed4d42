"""The checks that turn users' numbers into arrays."""

import sys
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from graph_slope.typing import Bools, Floats

LARGEST = 1e150  # Its square is still a float.


def is_pandas(value: object) -> bool:
    """Whether this is a Series or a DataFrame, without the cost of importing pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, (pandas.Series, pandas.DataFrame))


def as_floats(values: ArrayLike, name: str, *, missing: bool = False) -> Floats:
    """Copy real, finite numbers to a C-ordered array; NaN passes if `missing` allows it."""
    try:
        array = np.asanyarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"its type is {array.dtype}")
        array = np.array(np.ma.filled(array.astype(np.float64, copy=False), np.nan), order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None
    if not -LARGEST <= array.min(initial=0) <= array.max(initial=0) <= LARGEST:
        valid = (np.abs(array) <= LARGEST) | (missing & np.isnan(array))
        require(valid, array, name, f"finite, and within ±{LARGEST:g}")
    return array


def as_weights(
    values: ArrayLike,
    name: str,
    size: int,
    per: str,
    *,
    zero: bool,
    labels: Sequence[Hashable] = (),
) -> Floats:
    """Check one weight `per` node or edge: positive, or non-negative if `zero` allows it."""
    weights = as_floats(values, name)
    if weights.shape != (size,):
        raise ValueError(f"{name} needs one value per {per} ({size}), not shape {weights.shape}")
    require(weights >= 0 if zero else weights > 0, weights, name, "≥ 0" if zero else "> 0", labels)
    return weights


def require(
    valid: Bools, array: Floats, name: str, condition: str, labels: Sequence[Hashable] = ()
) -> None:
    """Raise a ValueError that names the first entry of `array` that is not `valid`."""
    if not valid.all():
        index = tuple(np.argwhere(~valid)[0])
        place = repr(labels[index[0]]) if labels else ", ".join(map(str, index))
        entry = f"{name}[{place}]" if index else "it"
        raise ValueError(f"{name} must be {condition}, but {entry} is {array[index]}")
