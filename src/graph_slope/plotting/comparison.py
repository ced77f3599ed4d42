"""Data beside its fits, in the form that suits the graph: curves, images or maps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from graph_slope.plotting.drawing import MISSING, SIGNAL_COLORS, draw_boundaries, draw_signal
from graph_slope.plotting.layout import Layout
from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from graph_slope.typing import Bools, Floats

_RESIDUAL_COLORS = colormaps["coolwarm"].with_extremes(bad=GREY)
_CURVE_COLORS = ("#0072b2", "#d55e00")
_WIDE = 0.6  # A map of less height over width is drawn at most two abreast.
_TALLEST = 3.6  # inches


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """One signal. Only in a colour image do its arrays have several columns.

    Attributes:
        y: the data, or None if only the fit is known.
        fits: each fit, under its heading. The last gets the residual and the boundaries.
        title: by default the layout's caption.
        quantity: what was measured.
        found: whether each edge is to be marked as a boundary.
    """

    layout: Layout
    y: Floats | None
    fits: Mapping[str, Floats]
    title: str = ""
    quantity: str = ""
    found: Bools | None = None
    residual: bool = False

    @property
    def beta(self) -> Floats:
        return list(self.fits.values())[-1]

    @property
    def panels(self) -> dict[str, Floats]:
        return ({} if self.y is None else {"Data": self.y}) | dict(self.fits)


@styled()
def plot_comparisons(comparisons: Sequence[Comparison], title: str = "") -> Figure:
    heights = [_height(comparison) for comparison in comparisons]
    credits = dict.fromkeys(each.layout.credit for each in comparisons if each.layout.credit)
    figure = new_figure(PAGE, sum(heights) + 0.2, title, ". ".join(credits))
    rows = figure.subfigures(len(comparisons), height_ratios=heights, squeeze=False).flat
    for row, comparison in zip(rows, comparisons, strict=True):
        layout = comparison.layout
        row.suptitle((comparison.title or layout.caption) + layout.caveat, parse_math=False)
        (_draw_curves if len(layout.shape) == 1 else _draw_maps)(row, comparison)
    return figure


def _aspect(layout: Layout) -> float:
    width, height = np.ptp(np.asarray(layout.graph.coordinates), axis=0)
    return float(np.clip(height / width, 0.25, 4)) if width else 1.0


def _arrangement(comparison: Comparison) -> tuple[int, int]:
    """The numbers of rows and columns of maps."""
    count = len(comparison.panels) + comparison.residual
    columns = min(count, 2) if _aspect(comparison.layout) < _WIDE else count
    return -(-count // columns), columns


def _height(comparison: Comparison) -> float:
    if len(comparison.layout.shape) == 1:
        return 2.7 + comparison.residual
    rows, columns = _arrangement(comparison)
    side = min(_aspect(comparison.layout) * PAGE / columns, _TALLEST)
    bars = 0.5 * (comparison.beta.ndim == 1) * (1 + (rows > 1 and len(comparison.panels) == 2))
    return 0.3 + rows * (side + 0.42) + bars


def _draw_maps(row: SubFigure, comparison: Comparison) -> None:
    layout, panels = comparison.layout, comparison.panels
    rows, columns = _arrangement(comparison)
    cells = list(row.subplots(rows, columns, squeeze=False, gridspec_kw={"wspace": 0.03}).flat)
    in_colour = comparison.beta.ndim == 2
    low, high = _range(comparison)
    for axes, (heading, values) in zip(cells, panels.items(), strict=False):
        if in_colour:
            draw_signal(axes, layout, _as_colours(values, comparison.beta))
        else:
            drawn = draw_signal(axes, layout, values, cmap=SIGNAL_COLORS, vmin=low, vmax=high)
        axes.set_title(heading, parse_math=False)
    if comparison.found is not None:
        draw_boundaries(cells[len(panels) - 1], layout, comparison.found)
    if not in_colour:
        above_bar = cells[(len(panels) - 1) // columns * columns : len(panels)]
        _add_bar(row, drawn, above_bar, comparison.quantity, np.hstack(list(panels.values())))

    spare = cells[len(panels) :]
    if comparison.residual and comparison.y is not None:
        axes, residual = spare.pop(0), comparison.y - comparison.beta
        residual = residual.mean(axis=1) if in_colour else residual
        reach = np.nanquantile(np.abs(residual), 0.99) or 1
        drawn = draw_signal(axes, layout, residual, cmap=_RESIDUAL_COLORS, vmin=-reach, vmax=reach)
        axes.set_title("Residual")
        _add_bar(row, drawn, [axes], "data − fit", residual)
    for axes in spare:
        axes.set_axis_off()


def _range(comparison: Comparison) -> tuple[float, float]:
    """The ends of the colour scale. A few wild values would leave every other the same colour."""
    ends = []
    for values in comparison.panels.values():
        if len(seen := values[np.isfinite(values)]):
            tail = 0.02 if values is comparison.y else 0.002
            ends += np.quantile(seen, [tail, 1 - tail], method="nearest").tolist()
    if min(ends, default=0) == max(ends, default=0):  # The few are all that there is to see.
        ends = np.nan_to_num(np.hstack(list(comparison.panels.values()))).ravel().tolist()
    return min(ends), max(ends)


def _add_bar(row: SubFigure, drawn: Any, axes: list[Axes], label: str, values: Floats) -> None:
    low, high = drawn.get_clim()
    beyond = int((values < low).any()) + 2 * int((values > high).any())
    bar = row.colorbar(
        drawn,
        ax=axes,
        location="bottom",
        extend=("neither", "min", "max", "both")[beyond],
        shrink=0.8 if len(axes) == 1 else 0.6,
        aspect=25 if len(axes) == 1 else 40,
    )
    bar.set_label(label, parse_math=False)


def _as_colours(values: Floats, beta: Floats) -> Floats:
    """Scale by the white of floats, bytes or 16-bit integers: whichever the fit stays near."""
    top = np.quantile(np.nan_to_num(beta), 0.99)
    white = next((white for white in (1, 255, 65535) if top <= 2 * white), top)
    return np.nan_to_num(values / white, nan=0.8).clip(0, 1)


def _draw_curves(row: SubFigure, comparison: Comparison) -> None:
    """Paths lie end to end, with a rule between one and the next."""
    graph, y = comparison.layout.graph, comparison.y
    paths = graph.components()
    order = np.argsort(paths, kind="stable")
    starts = np.flatnonzero(np.diff(paths[order])) + 1
    x, label = _abscissa(graph.labels, order)
    ratios = (2, 1) if comparison.residual else (1,)
    cells = row.subplots(len(ratios), sharex=True, height_ratios=ratios, squeeze=False)[:, 0]
    axes = cells[0]
    size = float(np.clip(60 / np.sqrt(len(x)), 1, 4))
    dots: dict[str, Any] = {"color": GREY, "markersize": size, "rasterized": len(x) > 1000}
    if y is not None:
        axes.plot(x, y[order], ".", label="Data", **dots)
    for (heading, beta), color in zip(comparison.fits.items(), _CURVE_COLORS, strict=False):
        broken = np.insert(x, starts, x[starts]), np.insert(beta[order], starts, np.nan)
        axes.plot(*broken, color=color, drawstyle="steps-mid", label=heading.replace("\n", "; "))

    def rules(before: Any, **style: Any) -> None:
        between = x[before - 1] + (x[before] - x[before - 1]) / 2
        axes.vlines(between, 0, 1, transform=axes.get_xaxis_transform(), zorder=0, **style)

    if len(starts):
        rules(starts, color=MISSING, linewidth=0.5)
    if comparison.found is not None and comparison.found.any():
        later = np.argsort(order)[graph.edges[comparison.found, 1]]
        rules(later, color="black", linewidth=0.7, linestyle="--", label="Boundaries")
    axes.set_ylabel(comparison.quantity, parse_math=False)
    axes.legend(
        loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3 if len(comparison.fits) == 1 else 1
    )
    if comparison.residual and y is not None:
        cells[1].plot(x, (y - comparison.beta)[order], ".", **dots)
        cells[1].set_ylabel("data − fit")
    cells[-1].set_xlabel(label)


def _abscissa(labels: Sequence[Any], order: Any) -> tuple[Any, str]:
    """The labels if they are numbers or times that increase; otherwise the positions."""
    index = pd.Index(labels, tupleize_cols=False)[order]
    if isinstance(index, pd.PeriodIndex):
        index = index.to_timestamp()
    if isinstance(index, pd.DatetimeIndex):
        index = index.tz_localize(None)
    if index.dtype.kind in "iufM" and index.is_monotonic_increasing:
        return index.to_numpy(), "time" if index.dtype.kind == "M" else "index"
    return np.arange(len(order)), "position"
