"""Series as graphs: a path through the rows of each group."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from graph_slope._inputs.numbers import is_pandas
from graph_slope.graph.places import row_labels
from graph_slope.typing import Integers


def series_parts(groups: Any, order: Any = None) -> tuple[Integers, Sequence[Hashable]]:
    """The edges from each row to the next of its group, and the rows' labels."""
    import pandas as pd

    if np.ndim(groups) not in (1, 2):
        raise ValueError("groups must have a value for each row, or a column for each of its keys")
    keys = pd.DataFrame(groups)
    index = keys.index
    labels = row_labels(keys) if is_pandas(groups) else range(len(index))
    _require_complete(keys, "group")
    group = keys.groupby([column for _, column in keys.items()], sort=False, observed=True)
    codes = group.ngroup().to_numpy()
    rows = np.lexsort((np.arange(len(index)) if order is None else _ranks(order, index), codes))
    edges = np.column_stack([rows[:-1], rows[1:]])[np.diff(codes[rows]) == 0]
    return edges, labels


def _ranks(order: Any, index: Any) -> Integers:
    import pandas as pd

    if np.shape(order) != index.shape:
        raise ValueError(
            f"order must have shape {index.shape}, as groups do, not {np.shape(order)}"
        )
    places = pd.Series(order, index)
    _require_complete(places.to_frame(), "place in the order")
    if pd.api.types.is_string_dtype(places) and places.dtype != "category":
        raise ValueError("order holds text, in which '10' comes before '9': give numbers or times")
    return pd.factorize(places, sort=True)[0]


def _require_complete(table: Any, what: str) -> None:
    lacking = table.isna().any(axis=1)
    if lacking.any():
        raise ValueError(f"row {lacking.idxmax()!r} has no {what}")
