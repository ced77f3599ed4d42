"""How to repeat a run in a fresh clone, told without any path of the machine that made it."""

import json
import re
import shlex
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from reproduction.jobs.config import Config, own_files
from reproduction.jobs.provenance import committed_files

SETTINGS_FILE = "settings.yaml"
_DOWNLOAD_OPTIONS = ("date", "min_nodes")


@dataclass(frozen=True)
class Recipe:
    """What a fresh clone needs.

    Attributes:
        options: follow `snakemake` and its target.
        settings: the YAML to save as `SETTINGS_FILE`, or "" if the repository has the config.
        files: the user's own files, by the paths at which the settings expect them.
        config: the whole config as YAML, for the reader.
    """

    options: str
    settings: str
    files: list[str]
    config: str


def recipe(root: Path, config: Config, overrides: Config, omitted: Collection[str]) -> Recipe:
    """`overrides` are what the command line laid over the default config."""
    committed = committed_files(root)
    wanted = _portable(root, overrides)
    options, settings = ["--cores", "8"], ""
    if wanted:
        same = (file for file in committed if _is_config(root, file, wanted))
        file = next(same, SETTINGS_FILE)
        options += ["--configfile", file]
        settings = _as_yaml(wanted) if file == SETTINGS_FILE else ""
    if omitted:
        options += ["--config", *(f"{graph}_source=none" for graph in omitted)]

    shown = _portable(root, config)
    paths = [str(path) for graph in shown["graphs"].values() for path in own_files(graph).values()]
    shown["graphs"] = {graph: shown["graphs"][graph] for graph in config["run"]}
    for graph in shown["graphs"].values():
        # They say what a download would ask for, which need not be the map that was used.
        graph["options"] = {k: v for k, v in graph["options"].items() if k not in _DOWNLOAD_OPTIONS}
    files = [path for path in dict.fromkeys(paths) if path not in committed]
    return Recipe(shlex.join(options), settings, files, _as_yaml(shown))


def _portable(root: Path, config: Config) -> Config:
    """A copy without the keys that only say where things are, and with paths from the root."""
    local = re.compile("osm|expected|.*_source")
    kept = {key: value for key, value in config.items() if not local.fullmatch(key)}
    copy: Config = json.loads(json.dumps(kept))
    for name, graph in copy.get("graphs", {}).items():
        for section, path in own_files(graph).items():
            path = path.resolve()
            elsewhere = Path("data", name, section, path.name)
            inside = path.is_relative_to(root)
            graph[section]["path"] = (path.relative_to(root) if inside else elsewhere).as_posix()
    return copy


def _is_config(root: Path, file: str, wanted: Config) -> bool:
    if not Path(file).match("config/*.yaml"):
        return False
    return yaml.safe_load((root / file).read_text(encoding="utf-8")) == wanted


def _as_yaml(config: Mapping[str, Any]) -> str:
    return yaml.safe_dump(config, default_flow_style=None, sort_keys=False, allow_unicode=True)
