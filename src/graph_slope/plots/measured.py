"""Measured data beside its fit, and what the fit left out."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure, SubFigure

from graph_slope.experiments.network import Network
from graph_slope.plots.drawing import SIGNAL_COLORS, draw_signal
from graph_slope.plots.style import GREY, LOOKS, PAGE, new_figure, styled

_CRITERIA = {"sure": "by SURE", "cv": "cross-validated", "none": "no noise found"}
_TALLEST = 1.3  # the most that a map's height may be over its width
_WIDE = 0.45  # A flatter map is drawn large, without the residuals.


@styled()
def plot_measured(
    results: Sequence[tuple[Network, pd.DataFrame, pd.DataFrame]], title: str = ""
) -> Figure:
    """A row for each network, with the two tables that `fit_measured` returns for it."""
    aspects = [_aspect(network) for network, _, _ in results]
    heights = [1.15 + aspect * PAGE / (2 if aspect < _WIDE else 3) for aspect in aspects]
    credits = dict.fromkeys(network.credit for network, _, _ in results if network.credit)
    figure = new_figure(PAGE, sum(heights) + 0.2, title, ". ".join(credits))
    rows = figure.subfigures(len(results), height_ratios=heights, squeeze=False).flat
    for row, (network, table, description) in zip(rows, results, strict=True):
        fit = description.iloc[0]
        row.suptitle(network.caption, parse_math=False)
        name = LOOKS[fit["estimator"]].label + (", debiased" if fit["debiased"] else "")
        regions = f"{fit['regions']:,} region{'s' * (int(fit['regions']) > 1)}"
        heading = f"{name}, {_CRITERIA[fit['criterion']]}\nσ = {fit['sigma']:.3g}, {regions}"
        draw = _draw_curve if len(network.shape) == 1 else _draw_maps
        draw(row, network, table, heading, str(fit["signal"]))
    return figure


def _aspect(network: Network) -> float:
    width, height = np.ptp(np.asarray(network.graph.coordinates), axis=0)
    return float(np.clip(height / width, 0.3, _TALLEST)) if width else 1.0


def _draw_curve(row: SubFigure, _: Network, table: pd.DataFrame, heading: str, unit: str) -> None:
    axes = row.subplots()
    axes.plot(table["y"].to_numpy(), ".", color=GREY, rasterized=len(table) > 1000)
    axes.plot(table["beta"].to_numpy(), color="black", drawstyle="steps-mid")
    axes.set(title=heading, xlabel="position along the path")
    axes.set_ylabel(unit, parse_math=False)


def _draw_maps(
    row: SubFigure, network: Network, table: pd.DataFrame, heading: str, unit: str
) -> None:
    y, beta = table["y"].to_numpy(), table["beta"].to_numpy()
    panels = row.subplots(1, 2 if _aspect(network) < _WIDE else 3, gridspec_kw={"wspace": 0.06})
    # A few wild values would leave every other the same colour.
    low, high = np.nanquantile(y, [0.02, 0.98])
    low, high = np.nanmin([low, *beta]), np.nanmax([high, *beta])
    for axes, values, text in zip(panels, (y, beta), ("Data $y$", heading), strict=False):
        drawn = draw_signal(axes, network, values, cmap=SIGNAL_COLORS, vmin=low, vmax=high)
        axes.set_title(text)
    bar = row.colorbar(
        drawn, ax=panels[:2], location="bottom", extend="both", shrink=0.6, aspect=40
    )
    bar.set_label(unit, parse_math=False)
    for axes in panels[2:]:
        reach = np.nanquantile(np.abs(y - beta), 0.99) or 1
        drawn = draw_signal(axes, network, y - beta, cmap="coolwarm", vmin=-reach, vmax=reach)
        axes.set_title(r"Residual $y - \hat\beta$")
        row.colorbar(drawn, ax=axes, location="bottom", extend="both", shrink=0.9, aspect=30)
