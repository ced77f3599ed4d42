"""The error rates of `find_boundaries` beside Benjamini and Hochberg's, and its speed.

There are two baselines: "told" knows the noise's whole law, and "plain" knows only what ours does.
"""

import argparse
import re
import time
from collections.abc import Iterator
from itertools import chain, product
from pathlib import Path

import numpy as np
import pandas as pd
import suite
from boundary_batches import design, held_out
from boundary_settings import Trial, on_suite, trials
from scipy.special import ndtr, ndtri, stdtrit

import graph_slope as gs
from graph_slope.boundaries import benjamini_hochberg
from reproduction.simulation.metrics import discovery_rates, jumps

LEVELS, REPORTED, MARGIN = (0.05, 0.1, 0.2), 0.1, 0.03
EDGES, FEWEST, MOST = 10_000, 2, 50  # At an effort of 1, a setting's draws hold so many edges.


def measure(trial: Trial, draws: int, seed: int) -> Iterator[dict[str, object]]:
    graph = trial.graph
    for draw in range(draws):
        rng = np.random.default_rng([seed, draw, *trial.name.encode()])
        truth = trial.signal(graph, rng)
        y, options, told = trial.observe(graph, truth, rng)
        ours = gs.find_boundaries(graph, y, **options)
        q_values = {"ours": ours.q_values}
        if told is not None:
            q_values["told"] = q_values["plain"] = benjamini_hochberg(told)
        if options.get("sigma") is None and "exposure" not in options:  # not for counts
            q_values["plain"] = benjamini_hochberg(_plain_p_values(graph, y, options))
        for method, q in q_values.items():
            for level in LEVELS:
                fdr, tdr = discovery_rates(q <= level, jumps(graph, truth))
                keys = {"group": trial.group, "setting": trial.name, "level": level}
                yield keys | {"method": method, "draw": draw, "fdr": fdr, "tdr": tdr}


def _plain_p_values(graph: gs.Graph, y: np.ndarray, options: dict) -> np.ndarray:
    """Gaussian p-values of the raw differences, with σ from their median size."""
    a = options.get("observation_weights")
    sizes = np.abs(graph.differences(y))
    sizes /= 1 if a is None else np.sqrt((1 / a[graph.edges]).sum(axis=1))
    return 2 * ndtr(-np.nan_to_num(sizes * ndtri(0.75) / max(np.nanmedian(sizes), 1e-300)))


def summarise(rows: pd.DataFrame) -> pd.DataFrame:
    """Means over draws. A column that ends in ± is the half-width of a 95% interval."""
    keys = ["group", "setting", "level"]
    wide = rows.pivot_table(["fdr", "tdr"], [*keys, "draw"], "method", sort=False)
    wide = wide.reindex(columns=product(["fdr", "tdr"], ["ours", "told", "plain"]))
    wide.columns = [f"{method} {metric}" for metric, method in wide.columns]
    for baseline in ("told", "plain"):
        wide[f"over {baseline}"] = wide["ours tdr"] - wide[f"{baseline} tdr"]
    groups = wide.groupby(keys, sort=False)
    errors = groups.sem()[["ours fdr", "plain fdr", "over told", "over plain"]].add_suffix(" ±")
    margins = errors.mul(stdtrit(groups.size() - 1, 0.975), axis=0)
    return groups.mean().join(margins).assign(draws=groups.size())


def judge(table: pd.DataFrame) -> pd.DataFrame:
    """Mark where an FDR's interval lies above nominal, and where we trail a valid baseline."""
    table = table.reset_index()
    for method in ("ours", "plain"):
        table[f"{method} above"] = table[f"{method} fdr"] - table[f"{method} fdr ±"] > table.level
    behind = (table["over plain"] < -MARGIN) & ~table["plain above"]
    return table.assign(behind=behind & (table.level == REPORTED))


def by_group(table: pd.DataFrame) -> pd.DataFrame:
    """Each group's mean rates, and how many of its settings are marked."""
    summary = table.pivot_table("ours fdr", "group", "level", sort=False).add_prefix("FDR at ")
    reported = table[table.level == REPORTED]
    power = reported[~(reported.group + reported.setting).str.contains("constant")]
    groups = reported.groupby("group")
    return summary.join(
        [
            groups[["plain fdr"]].mean(),
            power.groupby("group")[["ours tdr", "told tdr", "plain tdr"]].mean(),
            groups[["ours above", "plain above", "behind"]].sum(),
            groups.size().rename("settings"),
        ]
    )


def time_sizes() -> None:
    rng = np.random.default_rng(0)
    gs.find_boundaries(gs.Graph.grid((100,)), rng.standard_normal(100))  # Load the kernel.
    for side in (100, 316, 1000):
        graph = gs.Graph.grid((side, side))
        y = suite.patches(graph, rng) + 0.3 * rng.standard_normal(graph.n_nodes)
        start = time.process_time()
        gs.find_boundaries(graph, y)
        print(f"{graph.n_nodes:>9,} nodes: {time.process_time() - start:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", type=float, default=1, help="multiplies the number of draws")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="a pattern for 'group: setting'")
    parser.add_argument("--table", help="a CSV file for every setting's rates")
    parser.add_argument("--graphs", nargs="+", type=Path, default=[], help="run the suite on these")
    parser.add_argument("--speed", action="store_true", help="time grids of up to 10⁶ nodes")
    options = parser.parse_args()
    if options.speed:
        time_sizes()
        return
    rows, own = [], {path.stem: gs.read_graph(path) for path in options.graphs}
    for trial in on_suite(own) if own else chain(trials(), design(), held_out()):
        if re.search(options.only, f"{trial.group}: {trial.name}"):
            draws = options.effort * np.clip(EDGES / trial.graph.n_edges, FEWEST, MOST)
            rows += measure(trial, round(draws), options.seed)
    table = summarise(pd.DataFrame(rows))
    if options.table:
        table.to_csv(options.table)
    table = judge(table)
    shown = ["group", "setting", "level", "ours fdr", "ours fdr ±", "plain fdr"]
    shown += ["ours tdr", "plain tdr", "over plain ±", "draws"]
    for title, part in {
        "Every setting": table.loc[table.level == REPORTED, [*shown, "told tdr"]],
        "Our FDR is above nominal": table.loc[table["ours above"], shown],
        f"Our TDR trails a plain rule that keeps its FDR by {MARGIN}": table.loc[
            table.behind, shown
        ],
    }.items():
        print(
            f"{title}:", part.round(3).to_string(index=False) if len(part) else "none", "", sep="\n"
        )
    print(by_group(table).round(3).to_string())
    middling = table[(table.group == "suite") & (table.level == REPORTED)]
    middling = middling[middling.setting.str.contains(r"= 0\.[34]")].filter(regex="tdr")
    print("\nThe suite's mean TDR at σ = 0.3 and 0.4:", middling.mean().round(3).to_dict())


if __name__ == "__main__":
    main()
