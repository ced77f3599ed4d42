"""Values that come without a graph, and the graph that their own layout gives."""

from typing import Any

import numpy as np

from graph_slope._inputs.labels import is_labelled
from graph_slope._inputs.numbers import is_pandas
from graph_slope.graph import Graph

CHANNELS = (3, 4)  # RGB and RGBA


def own_graph(y: Any) -> Graph:
    """An array's grid, less the channels of a colour image, or a path down a table's rows.

    Rows that are indexed by times follow the clock. With several levels of index, each value of
    the outer ones has a path of its own.
    """
    if is_pandas(y):
        import pandas as pd

        groups = y.index.to_frame().iloc[:, :-1] if y.index.nlevels > 1 else pd.Series(0, y.index)
        inner = y.index.get_level_values(-1)
        timed = isinstance(inner, pd.DatetimeIndex | pd.PeriodIndex | pd.TimedeltaIndex)
        return Graph.from_groups(groups, order=inner if timed else None)
    if is_labelled(y) or not np.ndim(y):
        raise ValueError("without a graph, y must be a series, an image or a volume")
    return Graph.grid(np.shape(y)[:2] if is_colour_image(y) else np.shape(y))


def is_colour_image(y: Any) -> bool:
    return not is_labelled(y) and np.ndim(y) == 3 and np.shape(y)[2] in CHANNELS
