"""The benchmark's ratios, as a short table and as a figure."""

from pathlib import Path

import pandas as pd
from scipy.stats import gmean

from graph_slope.plotting.style import GREY, PAGE, new_figure, save, styled
from reproduction.catalogue.estimators import ESTIMATORS


def summarise(table: pd.DataFrame) -> pd.DataFrame:
    ratios = table.dropna(subset="ratio").groupby("work", sort=False)["ratio"]
    return ratios.agg(cases="size", least="min", geometric_mean=gmean, most="max")


@styled()
def draw(table: pd.DataFrame, path: Path) -> None:
    groups = table.dropna(subset="ratio").groupby("work", sort=False)
    figure = new_figure(PAGE, 0.9 + 0.33 * len(groups))
    axes, labels = figure.subplots(), []
    for line, (work, rows) in enumerate(groups):
        labels.append(f"{work}\nagainst {' or '.join(rows['peer'].unique())}")
        for marker, part in (("o", rows[~rows["peer_capped"]]), (">", rows[rows["peer_capped"]])):
            axes.plot(
                part["ratio"],
                [line] * len(part),
                marker,
                color=ESTIMATORS["lasso"].color,
                alpha=0.6,
                ms=4,
            )
        axes.plot(gmean(rows["ratio"]), line, "|", color=ESTIMATORS["slope"].color, ms=13, mew=2)
    axes.axvline(1, color=GREY, lw=0.6)
    axes.set_yticks(range(len(labels)), labels, fontsize=7)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.set_xlabel(
        "The other's time over ours (bar: geometric mean; triangle: the other was stopped)"
    )
    axes.set_ylim(len(labels) - 0.4, -0.6)
    save(figure, [path])
