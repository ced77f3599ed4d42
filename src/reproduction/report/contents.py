"""Which figures a run's report shows, in what order, and with which tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from reproduction.catalogue.studies import FIGURES, STUDY_OF
from reproduction.catalogue.study import Figure, Topic


@dataclass(frozen=True)
class Entry:
    """A declared figure, as it is drawn for one graph, or for all if `graph` is empty."""

    kind: str
    graph: str = ""

    @property
    def figure(self) -> Figure:
        return FIGURES[self.kind]

    @property
    def name(self) -> str:
        return self.figure.name.format(graph=self.graph)

    @property
    def title(self) -> str:
        return f"{self.graph}: {self.figure.title}" if self.graph else self.figure.title

    @property
    def in_paper(self) -> bool:
        return self.graph in self.figure.in_paper

    @property
    def table(self) -> str:
        """The file of its numbers, under the results folder, or "" if it has none."""
        takes = self.figure.draw.takes
        if "table" not in takes:
            return f"weights/{self.graph}.parquet" if "weights" in takes else ""
        return "/".join(filter(None, ["tables", self.graph, f"{STUDY_OF[self.kind].name}.csv"]))


def entries(figures: Mapping[str, Sequence[str]], illustrations: Sequence[str]) -> Iterator[Entry]:
    """The `illustrations` and each graph's `figures`, by topic and then in the config's order."""
    wanted = [Entry(kind) for kind in illustrations]
    wanted += [Entry(kind, graph) for graph, kinds in figures.items() for kind in kinds]
    for topic in Topic:
        yield from (entry for entry in wanted if entry.figure.topic is topic)
