"""Where a street graph's map comes from, and what to tell the user when there is none."""

import hashlib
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
        folder: where the run keeps its files about maps.
    """

    graph: str
    place: str
    source: str
    cache: str
    folder: str

    @property
    def attempt(self) -> str:
        """The file in which the last download left the cause of its failure."""
        return f"{self.folder}/{self.graph}.attempt"

    @property
    def record(self) -> str:
        """The file with the kept map's checksum, and then the reason for any fall-back."""
        return f"{self.folder}/{self.graph}.record"

    @property
    def kept(self) -> str:
        """A copy of the map behind the results. It serves, for this place, until another comes."""
        place = hashlib.sha256(self.place.encode()).hexdigest()[:8]
        return f"{self.folder}/{self.graph}-{place}.graphml"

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

    @contextmanager
    def reading(self) -> Iterator[Path]:
        """Yield the file. If it is absent, or a download that is damaged, say what to do."""
        if self.file is None:
            raise FileNotFoundError(self.absence())
        try:
            yield self.file
        except ValueError as error:
            if self.file != Path(self.cache).expanduser():
                raise
            raise ValueError(f"{error}. Delete it, and the next run downloads it again") from error

    def checksum(self) -> str:
        return "none" if self.file is None else checksum(self.file)

    def notices(self) -> Iterator[str]:
        """What the user should know of this map when a run ends."""
        untried = self.needs_download and not Path(self.attempt).is_file()
        if self.offered is None and not untried:
            yield self.absence()
        if self.file and (reason := fall_back(self.record)):
            yield (
                f"The map of {self.graph} is not of the date that was asked for: {reason}.\n"
                f"To ask again, delete {self.cache}. A higher osm.memory or osm.deadline may help."
            )

    def absence(self) -> str:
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


def fall_back(record: str) -> str:
    """The reason that a map's record gives for a fall-back to the day's map, or ""."""
    text = Path(record).read_text(encoding="utf-8") if Path(record).is_file() else ""
    return text.partition("\n")[2].strip().rstrip(".")
