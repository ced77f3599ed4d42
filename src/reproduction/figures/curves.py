"""An estimator's mean over replicates, as a curve with its 95% band."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter, NullLocator

from graph_slope.plotting.style import GREY
from graph_slope.typing import Floats
from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.simulation.intervals import student_margin

_RATES = ("fdr", "tdr")


def by_estimator(table: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Split a table, in the order of every legend."""
    if unknown := set(table["estimator"]) - set(ESTIMATORS):
        raise ValueError(f"no estimator is declared as {', '.join(sorted(unknown))}")
    for estimator in ESTIMATORS:
        if len(rows := table[table["estimator"] == estimator]):
            yield estimator, rows


def line(axes: Axes, estimator: str, x: Any, y: Any, *, markers: bool = False) -> None:
    look = ESTIMATORS[estimator]
    marker = look.marker if markers else None
    axes.plot(x, y, label=look.label, color=look.color, linestyle=look.linestyle, marker=marker)


def interval(rows: pd.DataFrame, metric: str) -> tuple[Floats, Floats]:
    """Student's 95% interval for each mean, within the metric's range; NaN for one replicate."""
    mean, error = rows[metric].to_numpy(float), rows[f"{metric}_se"].to_numpy(float)
    margin = student_margin(rows["replicates"].to_numpy(), error)
    return np.maximum(mean - margin, 0), np.minimum(
        mean + margin, 1 if metric in _RATES else np.inf
    )


def band(axes: Axes, estimator: str, rows: pd.DataFrame, x: str, metric: str) -> None:
    # A band from few replicates can be huge, so the means alone set the limits of the axes.
    limits = axes.dataLim.frozen()
    color = ESTIMATORS[estimator].color
    axes.fill_between(rows[x], *interval(rows, metric), color=color, alpha=0.18, linewidth=0)
    axes.dataLim = limits


def curves(axes: Axes, table: pd.DataFrame, x: str, metric: str, *, markers: bool = False) -> None:
    """Draw every estimator in the table that has the metric."""
    for estimator, rows in by_estimator(table.dropna(subset=metric)):
        line(axes, estimator, rows[x], rows[metric], markers=markers)
        band(axes, estimator, rows, x, metric)
    axes.set_ylabel(metric.upper())
    if metric in _RATES:
        axes.set_ylim(-0.02, 1.02)


def raw_data(axes: Axes, x: Any, mse: Any) -> None:
    """The error of not denoising at all."""
    axes.plot(
        x,
        np.broadcast_to(mse, np.shape(x)),
        color=GREY,
        linewidth=0.7,
        label=r"raw data, $\sigma^2$",
        zorder=1.5,
    )


def chance(axes: Axes, x: Any, y: Any) -> None:
    """The line of the FDR of calling every edge a jump, 1 − s/p."""
    label = "every edge a jump, $1 - s/p$"
    axes.plot(x, y, color=GREY, linewidth=0.7, linestyle=(0, (6, 2)), label=label, zorder=2.5)


def jumps_axis(axes: Axes, most: float) -> None:
    """A logarithmic x axis for the number of jumps, with room for 0."""
    axes.set_xscale("symlog", linthresh=1, linscale=0.4)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set(xlim=(-0.2, 1.4 * most), xlabel="true jumps $s$")


def log_errors(axes: Axes) -> None:
    """A logarithmic y axis, labelled with plain numbers."""
    axes.set_yscale("log")
    low, high = axes.get_ylim()
    steps = (1, 2, 5) if high < 30 * low else (1, 3) if high < 1000 * low else (1,)
    axes.yaxis.set_major_locator(LogLocator(subs=steps))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter(NullFormatter())


def log_axis(axes: Axes, values: Any, most: int) -> None:
    """A logarithmic x axis with at `most` so many of `values` as its ticks."""
    ticks = np.unique(values)
    ticks = ticks[:: -(-len(ticks) // most)]
    axes.set_xscale("log")
    axes.set_xticks(ticks, [f"{tick:,.0f}" if tick >= 100 else f"{tick:.3g}" for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())


def legend_below(*panels: Axes, columns: int) -> None:
    """One legend for the whole figure, with each entry of these panels once."""
    entries: dict[str, Any] = {}
    for axes in panels:
        handles, labels = axes.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    panels[0].figure.legend(
        list(entries.values()), list(entries), loc="outside lower center", ncols=columns
    )


def replicates_note(table: pd.DataFrame) -> str:
    count = table["replicates"].max()
    return "one draw" if count == 1 else f"means of {count:,} draws, with 95% bands"
