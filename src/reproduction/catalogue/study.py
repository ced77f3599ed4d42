"""The form in which a study is declared."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum


class Topic(Enum):
    """The report's headings, in order."""

    THEOREM = "The theorem"
    SPARSE = "Sparse signals"
    INFECTIONS = "Infections"
    BOUNDARIES = "Finding boundaries"
    APPLICATIONS = "Refits, regression and measured data"
    ALGORITHM = "The algorithm and the authors' notebook"


@dataclass(frozen=True)
class Call:
    """A function under `reproduction.studies`, and the keyword arguments that it is given.

    Attributes:
        function: such as "noise.measure:sweep_noise".
        takes: any of the following.
            "network": the graph, as a `Network`. A figure of all graphs gets the first.
            "section.key": that setting of the graph, passed as `key`.
            For a measurement: "calibration", "spread", "seed", "name" (the graph's), and
            "estimators" (the names of those that are declared to take part in the study).
            For a figure: "table", "weights" (the calibration's table), and whatever is `kept`.
        options: further arguments, passed as they stand.
    """

    function: str
    takes: tuple[str, ...] = ()
    options: Mapping[str, object] = field(default_factory=dict)

    @property
    def reference(self) -> str:
        return f"reproduction.studies.{self.function}"

    @property
    def borrowed(self) -> list[tuple[str, str]]:
        """The section and the key of each setting that it takes from the graph."""
        return [(name.split(".")[0], name.split(".")[1]) for name in self.takes if "." in name]


@dataclass(frozen=True, kw_only=True)
class Figure:
    """A figure of a study.

    Attributes:
        name: its file. "{graph}_mse" is drawn for each graph that lists `mse` under `figures`.
            A name without "{graph}" is drawn once, if it is among the config's `illustrations`.
        draw: returns a Matplotlib figure.
        caption: how to read the figure, in plain text. It states no result.
        summary: a function, named as in `Call`, from the figure's table to a `Summary` of what
            it shows in this run.
        in_paper: the graphs on which it is one of the paper's own figures.
    """

    name: str
    draw: Call
    title: str
    topic: Topic
    caption: str
    summary: str = ""
    in_paper: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        """What the config calls it."""
        return self.name.removeprefix("{graph}_")

    @property
    def summary_reference(self) -> str:
        return self.summary and Call(self.summary).reference

    @property
    def per_graph(self) -> bool:
        return self.name != self.kind


@dataclass(frozen=True, kw_only=True)
class Study:
    """A measurement, its table and its figures.

    Attributes:
        name: names its module, its section of the config and its table.
        measure: returns the table. It also gets the settings of the study's section, by name.
        per_graph: whether its section is among a graph's settings, or at the top of the config.
        stream: names its random draws. Studies that name the same stream share them.
        keys: the columns that tell the table's rows apart, within a graph.
        averages: if there are any, the study runs in batches. `measure` then gets a range of
            `replicates` and returns a row per fit, and the table averages these columns by `keys`.
        rests_on: a study that runs in batches. This one then has no settings of its own, and
            `measure` gets that study's rows as `batches`, a table at a time.
        kept: more files under the results folder, by name: tables, or a `Network` as .npz.
            `measure` then returns a dictionary of them, with the table under "table".
        caption: of the LaTeX table.
        judged: whether the verdicts draw on it.
        verified: whether `verify` compares its table.
        instead_of_spread: a setting with which it draws no infection, and so needs no `spread`.
    """

    name: str
    figures: tuple[Figure, ...]
    measure: Call | None = None
    per_graph: bool = True
    stream: str = ""
    keys: tuple[str, ...] = ()
    averages: tuple[str, ...] = ()
    rests_on: str = ""
    kept: Mapping[str, str] = field(default_factory=dict)
    caption: str = ""
    judged: bool = False
    verified: bool = True
    instead_of_spread: str = ""

    @property
    def section(self) -> str:
        """The section of the config that has its settings."""
        return self.rests_on or self.name

    @property
    def needs(self) -> list[str]:
        """The other sections of a graph's settings that its measurement reads."""
        if self.measure is None:
            return []
        sections = [section for section, _ in self.measure.borrowed]
        return list(dict.fromkeys(sections + ["spread"] * ("spread" in self.measure.takes)))
