"""The benchmark's ratios, as short tables and as a figure."""

from pathlib import Path

import pandas as pd
from scipy.stats import gmean

from graph_slope.plotting.style import GREY, PAGE, new_figure, save, styled
from reproduction.catalogue.estimators import ESTIMATORS


def tables(table: pd.DataFrame) -> str:
    """The tables of docs/benchmarks.md, in Markdown."""
    uneven = table["work"].str.endswith(", uneven")
    parts = [
        _by_work(table[~uneven].dropna(subset="ratio")),
        _by_graph(table[table["work"].str.fullmatch("Graph-(Slope|Lasso)(, other shapes)?")]),
        _by_weights(table[uneven]),
        _alone(table[table["peer"].isna()]),
    ]
    return "\n".join(_markdown(rows) for rows in parts if rows)


def _by_work(table: pd.DataFrame) -> list[dict[str, object]]:
    return [
        {
            "Work": work,
            "Against": " or ".join(rows["peer"].unique()),
            "Cases": len(rows),
            "Speed-up": _ratio(gmean(rows["ratio"]), rows["peer_capped"].any()) + "×",
            "Least": _ratio(rows["ratio"].min()) + "×",
        }
        for work, rows in table.groupby("work", sort=False)
    ]


def _by_graph(table: pd.DataFrame) -> list[dict[str, object]]:
    lines: dict[str, dict[str, object]] = {}
    keys = [table["case"].str.rpartition(", ")[0], table["work"].str[:11]] if len(table) else "case"
    for (graph, estimator), rows in table.groupby(keys, sort=False):
        ratios = " / ".join(map(_ratio, rows["ratio"], rows["peer_capped"]))
        line = lines.setdefault(graph, {"Graph": graph})
        line[estimator] = f"{_duration(rows['ours_seconds'].iloc[1])}; {ratios}"
    return list(lines.values())


def _by_weights(table: pd.DataFrame) -> list[dict[str, object]]:
    lines: dict[str, dict[str, object]] = {}
    for row in table.itertuples():
        line = lines.setdefault(row.case, {"Problem": row.case})
        line[row.work.removesuffix(", uneven")] = _ratio(1 / row.ratio) + "×"
    return list(lines.values())


def _alone(table: pd.DataFrame) -> list[dict[str, object]]:
    return [
        {"Work": f"{row.work}: {row.case}", "Time": _duration(row.ours_seconds)}
        for row in table.itertuples()
    ]


def _ratio(value: float, capped: bool = False) -> str:
    digits = f"{value:,.0f}" if value >= 10 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"
    return ">" * int(capped) + digits


def _duration(seconds: float) -> str:
    return f"{_ratio(1e3 * seconds)} ms" if seconds < 1 else f"{_ratio(seconds)} s"


def _markdown(rows: list[dict[str, object]]) -> str:
    frame = pd.DataFrame(rows).fillna("")
    lines = [list(frame.columns), ["---"] * frame.shape[1], *frame.to_numpy()]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


@styled()
def draw(table: pd.DataFrame, path: Path) -> None:
    compared = table[~table["work"].str.endswith(", uneven")].dropna(subset="ratio")
    groups = compared.groupby("work", sort=False)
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
