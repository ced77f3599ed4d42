"""From the studies' files to the table of verdicts."""

from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from graph_slope._writing import PathLike
from reproduction.claims import boundaries, event, infections, rates, scaling, sparse, theorem
from reproduction.claims.finding import AUTHORS, NOT_RUN, Claim, Finding
from reproduction.jobs.files import read_table

_MODULES = (theorem, rates, event, scaling, sparse, infections, boundaries)
CLAIMS: list[Claim] = sorted(
    (claim for module in _MODULES for claim in module.CLAIMS), key=lambda c: c.source != AUTHORS
)
COLUMNS = (
    *("claim", "setting", "measured", "interval", "verdict", "source", "what_fails", "what_stands"),
    *("id", "graph", "value", "figures", "tables"),
)

# Rows by study and graph. A graph that was not run has none; a study of no graph belongs to "".
Evidence = dict[str, dict[str, pd.DataFrame]]

_ABSENT = Finding("", "", "", NOT_RUN)


def gather(
    files: Mapping[str, Mapping[str, Sequence[PathLike]]], map_sigmas: Mapping[str, float]
) -> Evidence:
    """Read each study's files. `map_sigmas` is the σ of each graph's infection figure."""
    return {
        study: {graph: _read(study, paths, map_sigmas.get(graph)) for graph, paths in own.items()}
        for study, own in files.items()
    }


def judge(evidence: Evidence) -> pd.DataFrame:
    """A row for each statement of the authors, and for ours in each setting. None is left out."""
    table = []
    for claim in CLAIMS:
        findings = (_over_all_graphs if claim.source == AUTHORS else _by_graph)(claim, evidence)
        table += [_row(claim, *found) for found in list(findings) or [("", _ABSENT)]]
    return pd.DataFrame(table, columns=list(COLUMNS))


def _over_all_graphs(claim: Claim, evidence: Evidence) -> Iterator[tuple[str, Finding]]:
    pieces = [
        rows.assign(graph=graph) if graph else rows
        for study in (claim.evidence, *claim.also)
        for graph, rows in evidence.get(study, {}).items()
        if not rows.empty
    ]
    if pieces:
        yield from (("", found) for found in claim.judge(pd.concat(pieces, ignore_index=True)))


def _by_graph(claim: Claim, evidence: Evidence) -> Iterator[tuple[str, Finding]]:
    for graph, rows in evidence.get(claim.evidence, {}).items():
        yield from ((graph, found) for found in ([_ABSENT] if rows.empty else claim.judge(rows)))


def _row(claim: Claim, graph: str, finding: Finding) -> dict[str, str | float]:
    links = {
        column: " ".join(name.format(graph=graph) for name in names if finding is not _ABSENT)
        for column, names in (("figures", claim.figures), ("tables", claim.tables))
    }
    setting = ", ".join(filter(None, [graph, finding.setting]))
    about = {"claim": claim.statement, "source": claim.source, "id": claim.id, "graph": graph}
    return finding._asdict() | about | links | {"setting": setting}


def _read(study: str, paths: Sequence[PathLike], map_sigma: float | None) -> pd.DataFrame:
    pieces = [_reduce(study, read_table(path), map_sigma) for path in paths]
    return pd.concat(pieces, ignore_index=True) if pieces else pd.DataFrame()


def _reduce(study: str, rows: pd.DataFrame, map_sigma: float | None) -> pd.DataFrame:
    if study == "sparsity":
        return sparse.reduce(rows)
    if study == "noise":
        return infections.reduce(rows, map_sigma)
    return rows.rename(columns={"grid": "graph"}) if study == "large_bound" else rows
