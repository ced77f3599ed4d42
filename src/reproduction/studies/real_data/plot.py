"""Each data set beside its fit."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.fits import plot_measured


def plot_real_data(table: pd.DataFrame, **kept: Any) -> Figure:
    fits = table.groupby("data", sort=False)
    return plot_measured(
        [(kept[f"{name}_layout"], kept[f"{name}_nodes"], fit) for name, fit in fits]
    )
