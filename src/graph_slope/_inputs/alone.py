"""Values that come without a graph, and the graph that their own layout gives."""

from typing import Any

import numpy as np

from graph_slope._inputs.labels import is_labelled
from graph_slope._inputs.numbers import is_pandas
from graph_slope.graph import Graph

CHANNELS = (3, 4)  # RGB and RGBA


def lone_values(values: Any) -> Any:
    """The only argument of a call as y, unless it could be a graph whose y was forgotten."""
    if isinstance(values, np.ndarray | list):
        return np.asanyarray(values)
    if is_pandas(values) and (values.ndim == 1 or _times(values) is not None):
        return values
    raise ValueError(
        "y is missing: only an array, a Series, or a DataFrame indexed by times can come alone. "
        "For series in the columns of any other table, give None as the graph"
    )


def own_graph(y: Any) -> Graph:
    """An array's grid, less the channels of a colour image, or a path down a table's rows.

    Rows that are indexed by times follow the clock. With several levels of index, each value of
    the outer ones has a path of its own.
    """
    if is_pandas(y):
        import pandas as pd

        groups = y.index.to_frame().iloc[:, :-1] if y.index.nlevels > 1 else pd.Series(0, y.index)
        return Graph.from_groups(groups, order=_times(y))
    if is_labelled(y) or not np.ndim(y):
        raise ValueError("without a graph, y must be a series, an image or a volume")
    return Graph.grid(np.shape(y)[:2] if is_colour_image(y) else np.shape(y))


def is_colour_image(y: Any) -> bool:
    return not is_labelled(y) and np.ndim(y) == 3 and np.shape(y)[2] in CHANNELS


def _times(table: Any) -> Any:
    import pandas as pd

    inner = table.index.get_level_values(-1)
    return (
        inner if isinstance(inner, pd.DatetimeIndex | pd.PeriodIndex | pd.TimedeltaIndex) else None
    )
