"""A user's signal beside its fit."""

import pandas as pd
from matplotlib.figure import Figure

from graph_slope.plotting.fits import plot_measured
from reproduction.graphs.network import Network


def plot_signal(layout: Network, nodes: pd.DataFrame, table: pd.DataFrame) -> Figure:
    return plot_measured([(layout, nodes, table)])
