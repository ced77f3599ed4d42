"""Measured data beside its fit, and what the fit left out."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure, SubFigure

from graph_slope.plotting.drawing import SIGNAL_COLORS, draw_signal
from graph_slope.plotting.layout import Layout
from graph_slope.plotting.style import GREY, PAGE, new_figure, styled

_NAMES = {
    "lasso": "Graph-Lasso",
    "slope": "Graph-Slope",
    "slope_mc": "Graph-Slope (MC)",
    "laplacian": "Laplacian smoothing",
    "adaptive": "Adaptive",
    "adaptive_soft": "Adaptive, with soft boundaries",
}
_CRITERIA = {"sure": "by SURE", "cv": "cross-validated", "none": "no noise found"}
_TALLEST = 1.3  # the most that a map's height may be over its width
_WIDE = 0.45  # A flatter map is drawn large, without the residuals.


@styled()
def plot_measured(
    results: Sequence[tuple[Layout, pd.DataFrame, pd.DataFrame]], title: str = ""
) -> Figure:
    """A row for each layout, with the two tables that `tabulate` and `describe` give."""
    aspects = [_aspect(layout) for layout, _, _ in results]
    heights = [1.15 + aspect * PAGE / (2 if aspect < _WIDE else 3) for aspect in aspects]
    credits = dict.fromkeys(layout.credit for layout, _, _ in results if layout.credit)
    figure = new_figure(PAGE, sum(heights) + 0.2, title, ". ".join(credits))
    rows = figure.subfigures(len(results), height_ratios=heights, squeeze=False).flat
    for row, (layout, table, description) in zip(rows, results, strict=True):
        fit = description.iloc[0]
        row.suptitle(layout.caption, parse_math=False)
        name = _NAMES[fit["estimator"]] + (", debiased" if fit["debiased"] else "")
        regions = f"{fit['regions']:,} region{'s' * (int(fit['regions']) > 1)}"
        heading = f"{name}, {_CRITERIA[fit['criterion']]}\nσ = {fit['sigma']:.3g}, {regions}"
        draw = _draw_curve if len(layout.shape) == 1 else _draw_maps
        draw(row, layout, table, heading, str(fit["signal"]))
    return figure


def _aspect(layout: Layout) -> float:
    width, height = np.ptp(np.asarray(layout.graph.coordinates), axis=0)
    return float(np.clip(height / width, 0.3, _TALLEST)) if width else 1.0


def _draw_curve(row: SubFigure, _: Layout, table: pd.DataFrame, heading: str, unit: str) -> None:
    axes = row.subplots()
    axes.plot(table["y"].to_numpy(), ".", color=GREY, rasterized=len(table) > 1000)
    axes.plot(table["beta"].to_numpy(), color="black", drawstyle="steps-mid")
    axes.set(title=heading, xlabel="position along the path")
    axes.set_ylabel(unit, parse_math=False)


def _draw_maps(
    row: SubFigure, layout: Layout, table: pd.DataFrame, heading: str, unit: str
) -> None:
    y, beta = table["y"].to_numpy(), table["beta"].to_numpy()
    panels = row.subplots(1, 2 if _aspect(layout) < _WIDE else 3, gridspec_kw={"wspace": 0.06})
    # A few wild values would leave every other the same colour.
    low, high = np.nanquantile(y, [0.02, 0.98])
    low, high = np.nanmin([low, *beta]), np.nanmax([high, *beta])
    for axes, values, text in zip(panels, (y, beta), ("Data $y$", heading), strict=False):
        drawn = draw_signal(axes, layout, values, cmap=SIGNAL_COLORS, vmin=low, vmax=high)
        axes.set_title(text)
    bar = row.colorbar(
        drawn, ax=panels[:2], location="bottom", extend="both", shrink=0.6, aspect=40
    )
    bar.set_label(unit, parse_math=False)
    for axes in panels[2:]:
        reach = np.nanquantile(np.abs(y - beta), 0.99) or 1
        drawn = draw_signal(axes, layout, y - beta, cmap="coolwarm", vmin=-reach, vmax=reach)
        axes.set_title(r"Residual $y - \hat\beta$")
        row.colorbar(drawn, ax=axes, location="bottom", extend="both", shrink=0.9, aspect=30)
