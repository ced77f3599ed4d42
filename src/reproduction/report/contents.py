"""Which figures a run's report shows, in what order, and with which tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Entry:
    """A figure in the report.

    Attributes:
        kind: names the caption, which all graphs share.
        name: the figure's file, without folder or suffix.
        table: the file of its numbers, under the results folder, or "" if it has none.
        hide: the table's columns that belong to other figures.
    """

    section: str
    kind: str
    name: str
    title: str
    table: str = ""
    hide: Sequence[str] = ()


def entries(
    contents: Mapping[str, Mapping[str, Mapping[str, Any]]],
    figures: Mapping[str, Sequence[str]],
    illustrations: Sequence[str],
) -> Iterator[Entry]:
    """Those of `contents` that are among a graph's `figures`, or among the `illustrations`."""
    for section, kinds in contents.items():
        yield from (Entry(section, k, k, **kinds[k]) for k in kinds if k in illustrations)
        for graph, wanted in figures.items():
            for kind in filter(wanted.__contains__, kinds):
                title, table = f"{graph}: {kinds[kind]['title']}", kinds[kind].get("table", "")
                own = {**kinds[kind], "title": title, "table": table.format(graph=graph)}
                yield Entry(section, kind, f"{graph}_{kind}", **own)
