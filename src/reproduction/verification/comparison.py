"""Whether a rerun gives what was recorded, graph by graph."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from reproduction.verification.cells import side_by_side
from reproduction.verification.record import KEYS, NO_GRAPH, Record

AGREES, DIFFERS, NOT_COMPARABLE, NOT_RUN = STATUSES = (
    "agrees",
    "DIFFERS",
    "not comparable",
    "not run",
)


@dataclass(frozen=True)
class Check:
    graph: str
    subject: str
    status: str
    detail: str
    cells: pd.DataFrame | None = None


def compare(recorded: Record, rerun: Record) -> list[Check]:
    checks = [_check_streams(recorded, rerun)]
    for graph in [NO_GRAPH, *(recorded.graphs | rerun.graphs)]:
        checks += _check_graph(graph, recorded, rerun)
    return checks


def summary(checks: Sequence[Check]) -> str:
    width = max(len(check.graph) for check in checks)
    lines = [f"{c.graph:{width}}  {c.subject:10}  {c.status:14}  {c.detail}" for c in checks]
    counts = Counter(check.status for check in checks)
    lines += ["", "; ".join(f"{status}: {counts[status]}" for status in STATUSES)]
    if not any(c.status in (AGREES, DIFFERS) for c in checks if c.cells is not None):
        lines += ["No table was comparable, so no result has been verified."]
    return "\n".join(lines)


def all_cells(checks: Sequence[Check]) -> pd.DataFrame:
    """Every recorded number beside the rerun's."""
    pieces = []
    for check in checks:
        if check.cells is not None:
            judged = check.cells["close"].map({True: AGREES, False: DIFFERS})
            status = judged if check.status in (AGREES, DIFFERS) else check.status
            pieces += [check.cells.assign(graph=check.graph, table=check.subject, status=status)]
    columns = ["graph", "table", "row", "column", "recorded", "rerun", "status"]
    return pd.concat(pieces)[columns] if pieces else pd.DataFrame(columns=columns)


def _check_streams(recorded: Record, rerun: Record) -> Check:
    changed = [name for name, digest in recorded.streams.items() if rerun.streams[name] != digest]
    packages = _versions(recorded, rerun, "numpy")
    if changed:
        return Check(NO_GRAPH, "streams", DIFFERS, f"{', '.join(changed)} changed; {packages}")
    return Check(NO_GRAPH, "streams", AGREES, f"{len(recorded.streams)} kinds of draw; {packages}")


def _check_graph(graph: str, recorded: Record, rerun: Record) -> Iterator[Check]:
    old, new, obstacle = recorded.graphs.get(graph), rerun.graphs.get(graph), ""
    if old and not new:
        yield Check(graph, "graph", NOT_RUN, "")
        return
    if old and new:
        status, detail = AGREES, _change("checksum", old["checksum"], new["checksum"])
        if old["checksum"] != new["checksum"]:
            status, obstacle = NOT_COMPARABLE, "another graph"
            if old["recipe"] and old["recipe"] == new["recipe"]:
                packages = _versions(recorded, rerun, "networkx", "pygsp")
                status, detail = DIFFERS, f"the same options now give another graph; {packages}"
        yield Check(graph, "graph", status, detail)
    for table in KEYS:
        if graph in rerun.settings.get(table, {}):
            yield _check_table(graph, table, recorded, rerun, obstacle)
        elif graph in recorded.settings.get(table, {}):
            yield Check(graph, table, NOT_RUN, "")


def _check_table(graph: str, table: str, recorded: Record, rerun: Record, obstacle: str) -> Check:
    before, now = recorded.settings.get(table, {}).get(graph), rerun.settings[table][graph]
    if before is None:
        return Check(graph, table, NOT_COMPARABLE, "nothing is recorded")
    old, new = (run.tables[table] for run in (recorded, rerun))
    old, new = old[old["graph"] == graph], new[new["graph"] == graph]
    if unknown := [key for key in KEYS[table] if key not in old]:
        return Check(graph, table, NOT_COMPARABLE, f"the record has no column {unknown[0]}")
    new, added = _as_recorded(old, new)
    cells = side_by_side(old, new, KEYS[table])
    changes = [
        _change(key, before.get(key), now.get(key))
        for key in before | now
        if before.get(key) != now.get(key)
    ]
    if obstacle or changes:
        return Check(graph, table, NOT_COMPARABLE, obstacle or changes[0], cells)
    note = f"; not in the record: {', '.join(added)}" if added else ""
    if (far := cells[~cells["close"]]).empty:
        return Check(graph, table, AGREES, f"{len(cells):,} values{note}", cells)
    first = far.iloc[0]
    example = _change(f"{first['column']} at {first['row']}", first["recorded"], first["rerun"])
    return Check(graph, table, DIFFERS, f"{len(far):,} of {len(cells):,} values; {example}", cells)


def _as_recorded(old: pd.DataFrame, new: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Set aside the estimators and columns that are newer than the record, and name them."""
    estimators = []
    if "estimator" in old and len(known := new[new["estimator"].isin(old["estimator"])]):
        estimators = new["estimator"].drop(known.index).unique().tolist()
        new = known
    columns = [name for name in new if name not in old]
    return new.drop(columns=columns), [*estimators, *columns]


def _versions(recorded: Record, rerun: Record, *packages: str) -> str:
    return "; ".join(_change(p, recorded.versions.get(p), rerun.versions.get(p)) for p in packages)


def _change(name: str, before: Any, now: Any) -> str:
    return f"{name} {now}" if before == now else f"{name} was {before}, is {now}"
