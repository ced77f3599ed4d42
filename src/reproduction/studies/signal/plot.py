"""A user's signal beside its fit."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.comparison import plot_comparisons
from reproduction.graphs.network import Network
from reproduction.studies.real_data.plot import compare


def plot_signal(layout: Network, nodes: pd.DataFrame, table: pd.DataFrame) -> Figure:
    (fit,) = table.to_dict("records")
    if "rate" in nodes:
        fit["signal"] = f"{fit['signal']} per unit of exposure"
    return plot_comparisons([compare(layout, nodes, fit)])
