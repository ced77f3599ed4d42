"""A run's tables, with all that decides whether another run should give the same."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd

from graph_slope._writing import PathLike
from reproduction.catalogue.studies import MEASURING
from reproduction.claims.finding import AUTHORS, NOT_RUN
from reproduction.claims.verdicts import CLAIMS
from reproduction.jobs.config import Config, own_files
from reproduction.jobs.files import checksum, read_table, remove, write_table, write_text
from reproduction.jobs.provenance import versions
from reproduction.verification.streams import fingerprints

# The tables that are compared, and the columns that tell their rows apart within a graph.
KEYS = {name: study.keys for name, study in MEASURING.items() if study.verified}
KEYS["claims"] = ("claim", "setting")
NO_GRAPH = "-"
_MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Record:
    """What `record` keeps of a run, and what `verify` compares.

    Attributes:
        tables: each has the column `graph`.
        graphs: each graph's checksum, and the recipe that generated it, or None if it was read.
        settings: by table and graph, the part of the config that the rows depend on.
    """

    tables: dict[str, pd.DataFrame]
    graphs: dict[str, dict[str, Any]]
    settings: dict[str, dict[str, dict[str, Any]]]
    streams: dict[str, str]
    versions: dict[str, str]

    @classmethod
    def of_run(cls, files: Sequence[PathLike], config: Config) -> Self:
        """`files` are the run's joint tables, with that of the graphs."""
        found = {Path(file).stem: read_table(file) for file in files}
        graphs = {
            name: {"checksum": digest, "recipe": _recipe(config["graphs"][name])}
            for name, digest in found["graphs"][["graph", "checksum"]].to_numpy()
        }
        tables = {name: _by_graph(name, found[name]) for name in KEYS if name in found}
        settings = {
            name: {graph: _settings(config, name, graph) for graph in table["graph"].unique()}
            for name, table in tables.items()
            if name != "claims"
        }
        if "claims" in tables:
            settings["claims"] = {
                graph: _behind_verdicts(graph, settings, graphs)
                for graph in tables["claims"]["graph"].unique()
            }
        return cls(tables, graphs, settings, fingerprints(), versions())

    @classmethod
    def load(cls, folder: PathLike) -> Self:
        manifest = json.loads(Path(folder, _MANIFEST).read_text(encoding="utf-8"))
        tables = {name: read_table(Path(folder, f"{name}.csv")) for name in manifest["settings"]}
        return cls(tables, **manifest)

    def save(self, folder: PathLike) -> None:
        # The manifest goes first and comes back last, so that half a record never loads.
        remove(Path(folder, name) for name in [_MANIFEST, *(f"{name}.csv" for name in KEYS)])
        for name, table in self.tables.items():
            write_table(table, Path(folder, f"{name}.csv"))
        manifest = {name: value for name, value in vars(self).items() if name != "tables"}
        write_text(json.dumps(manifest, indent=1) + "\n", Path(folder, _MANIFEST))


def _recipe(graph: Mapping[str, Any]) -> dict[str, Any] | None:
    if graph["family"] in ("streets", "file"):
        return None
    return {"family": graph["family"], **graph["options"]}


def _by_graph(name: str, table: pd.DataFrame) -> pd.DataFrame:
    if name == "claims":  # The numbers behind a verdict are prose here, so it stands alone.
        table = table.loc[table["verdict"] != NOT_RUN, ["claim", "setting", "verdict", "graph"]]
        return table.astype(object).fillna({"graph": NO_GRAPH})
    table = table.drop(columns="gap", errors="ignore")  # An exact fit's gap is mere rounding.
    return table if "graph" in table else table.assign(graph=NO_GRAPH)


def _settings(config: Config, table: str, graph: str) -> dict[str, Any]:
    """By dotted name, such as `noise.replicates`."""
    study = MEASURING[table]
    studies = [study, MEASURING[study.rests_on]] if study.rests_on else [study]
    sections = [section for study in studies for section in (study.section, *study.needs)]
    own = config if graph == NO_GRAPH else config["graphs"][graph]
    found = _dotted(own, sections)
    for section, file in own_files(own).items():
        if section in sections:
            found[f"{section}.path"] = checksum(file)
    if any(study.measure and "seed" in study.measure.takes for study in studies):
        found = {"seed": config["seed"], "monte_carlo_draws": own.get("monte_carlo_draws")} | found
    return found


def _behind_verdicts(
    graph: str, settings: Mapping[str, Mapping[str, Config]], graphs: Mapping[str, Config]
) -> dict[str, Any]:
    """The claims themselves, and the settings of the tables that they were judged on."""
    wording = json.dumps([(claim.statement, claim.rule) for claim in CLAIMS])
    found: dict[str, Any] = {"the claims' digest": hashlib.sha256(wording.encode()).hexdigest()[:8]}
    # A statement of the authors belongs to no graph, and rests on them all.
    stated = {name for c in CLAIMS if c.source == AUTHORS for name in (c.evidence, *c.also)}
    for table, by_graph in settings.items():
        for name, own in by_graph.items():
            if name == graph and MEASURING[table].judged:
                found |= own
            elif graph == NO_GRAPH and table in stated:
                found |= {f"{name}.{key}": value for key, value in own.items()}
                found[f"{name}.checksum"] = graphs[name]["checksum"]
    return found


def _dotted(settings: Config, sections: Sequence[str]) -> dict[str, Any]:
    return {
        f"{section}.{key}": value
        for section in sections
        for key, value in settings.get(section, {}).items()
        if key != "batch"
    }
