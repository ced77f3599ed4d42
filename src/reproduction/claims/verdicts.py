"""From the experiments' files to the table of verdicts."""

from collections.abc import Mapping, Sequence

import pandas as pd

from graph_slope._writing import PathLike
from reproduction.claims import empirical, theoretical
from reproduction.claims.finding import NOT_RUN, Finding
from reproduction.jobs.files import read_table
from reproduction.simulation.calibration import ESTIMATORS
from reproduction.simulation.metrics import METRICS

CLAIMS = [*theoretical.CLAIMS, *empirical.CLAIMS]

# Rows by experiment and graph. A graph that was not run has none; ρ belongs to the graph "".
Evidence = dict[str, dict[str, pd.DataFrame]]


def gather(
    files: Mapping[str, Mapping[str, Sequence[PathLike]]], map_sigmas: Mapping[str, float]
) -> Evidence:
    """Read each experiment's files. `map_sigmas` is the σ of each graph's infection figure."""
    evidence: Evidence = {
        experiment: {graph: _read(experiment, paths) for graph, paths in graphs.items()}
        for experiment, graphs in files.items()
    }
    evidence["infection"] = {
        graph: rows if rows.empty else rows[rows["sigma"] == map_sigmas[graph]]
        for graph, rows in evidence.get("noise", {}).items()
        if graph in map_sigmas
    }
    return evidence


def judge(evidence: Evidence) -> pd.DataFrame:
    """A row for each claim in each setting. No claim is ever left out."""
    table = []
    for claim in CLAIMS:
        for graph, rows in (evidence.get(claim.evidence) or {"": pd.DataFrame()}).items():
            findings = [] if rows.empty else list(claim.judge(rows))
            for setting, *result in findings or [Finding("", "", "", NOT_RUN)]:
                table.append((claim.statement, ", ".join(filter(None, [graph, setting])), *result))
    return pd.DataFrame(table, columns=["claim", *Finding._fields])


def _read(experiment: str, paths: Sequence[PathLike]) -> pd.DataFrame:
    pieces = [_reduce(experiment, read_table(path)) for path in paths]
    return pd.concat(pieces, ignore_index=True) if pieces else pd.DataFrame()


def _reduce(experiment: str, rows: pd.DataFrame) -> pd.DataFrame:
    """Keep of one file what the claims use, so that memory does not grow with the sweeps."""
    if experiment == "sparsity":
        groups = rows[rows["sparsity"] > 0].groupby(["replicate", "estimator", "sigma"])
        return groups[list(METRICS)].mean().reset_index()
    if experiment == "noise":
        return rows[(rows["tuning"] == "oracle") & rows["estimator"].isin(ESTIMATORS)]
    return rows
