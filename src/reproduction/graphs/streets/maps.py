"""Where a street graph's map comes from, and what to tell the user when there is none."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from reproduction.jobs.files import checksum


@dataclass(frozen=True)
class StreetMap:
    """The map of one graph.

    Attributes:
        graph: the graph's name in the config.
        source: "osmnx", "none", or the path of a GraphML file.
        cache: where a download is kept, and where a user may put a map instead.
        attempt: the file in which the last download left the cause of its failure.
        kept: a copy of the map that the results were made from. It serves until another comes.
    """

    graph: str
    source: str
    cache: str
    attempt: str
    kept: str

    @property
    def offered(self) -> Path | None:
        """The map that this run's source has."""
        path = Path(self.cache if self.source == "osmnx" else self.source).expanduser()
        return path if self.source != "none" and path.is_file() else None

    @property
    def file(self) -> Path | None:
        """The map of this run."""
        return self.offered or (Path(self.kept) if Path(self.kept).is_file() else None)

    @property
    def needs_download(self) -> bool:
        return self.source == "osmnx" and self.offered is None

    @property
    def is_known_missing(self) -> bool:
        """Whether the source has no map, though any download that is due has been tried."""
        return self.offered is None and (self.source != "osmnx" or Path(self.attempt).is_file())

    @contextmanager
    def reading(self) -> Iterator[Path]:
        """Yield the file. If it is absent, or a download that is damaged, say what to do."""
        if self.file is None:
            raise FileNotFoundError(self.notice())
        try:
            yield self.file
        except ValueError as error:
            if self.file != Path(self.cache).expanduser():
                raise
            raise ValueError(f"{error}. Delete it, and the next run downloads it again") from error

    def checksum(self) -> str:
        return "none" if self.file is None else checksum(self.file)

    def notice(self) -> str:
        """Why the source had no map, what became of the graph, and how to supply its map."""
        key = f"{self.graph}_source"
        if self.source == "osmnx":
            cause = Path(self.attempt).read_text(encoding="utf-8").strip().rstrip(".")
            cause = f"its map could not be downloaded: {cause}. The next run tries again"
        else:
            cause = f"{key} is {self.source}"
        outcome = "keeps the map of an earlier run" if self.file else "was not built"
        return (
            f"{self.graph.capitalize()} {outcome}, because {cause}.\n"
            f"To supply the map, as GraphML saved by osmnx, copy it to {self.cache} (which is "
            f"read when {key} is osmnx), or run with --config {key}=FILE.graphml."
        )
