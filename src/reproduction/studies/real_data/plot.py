"""Each data set beside its fits."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from graph_slope._wording import heading
from graph_slope.plotting.comparison import Comparison, plot_comparisons
from graph_slope.plotting.layout import Layout


def plot_real_data(table: pd.DataFrame, **kept: Any) -> Figure:
    return plot_comparisons(
        [
            compare(kept[f"{fit['data']}_layout"], kept[f"{fit['data']}_nodes"], fit)
            for fit in table.to_dict("records")
        ]
    )


def compare(layout: Layout, nodes: pd.DataFrame, fit: dict[Any, Any]) -> Comparison:
    """From the two tables of `fit_measured`, or of `beside_graph_slope`."""
    fits = {heading(fit): nodes["beta"].to_numpy()}
    if "slope_beta" in nodes:
        slope = heading(fit | {"estimator": "slope", "regions": fit["slope_regions"]})
        fits = {
            slope.replace(", ", "\n", 1).rpartition("\n")[0]: nodes["slope_beta"].to_numpy(),
            "The default\n" + heading(fit).partition("\n")[0]: nodes["beta"].to_numpy(),
        }
    y = nodes["rate" if "rate" in nodes else "y"].to_numpy()
    return Comparison(layout=layout, y=y, fits=fits, quantity=str(fit["signal"]), residual=True)
