"""Checking a workflow config, and reading the plan of work from it."""

import math
from collections.abc import Mapping
from copy import deepcopy
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, validators

from reproduction.catalogue.estimators import taking_part
from reproduction.catalogue.studies import FIGURES, MEASURING, STUDY_OF

Config = dict[str, Any]
Schema = Mapping[str, Any]

# JSON Schema takes 5.0 for an integer, and NaN for a number. The jobs take neither.
_TYPES = Draft202012Validator.TYPE_CHECKER.redefine_many(
    {
        "integer": lambda _, value: type(value) is int,
        "number": lambda _, value: type(value) in (int, float) and math.isfinite(value),
    }
)


class ConfigError(ValueError):
    """A key or a value that the workflow cannot run with."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"Invalid config at {key or 'the top level'}: {problem}")


def check_config(config: Config, schema: Schema) -> None:
    """Fill in the schema's defaults, and refuse by name whatever would make a job fail."""
    definitions = {**schema["$defs"], **_declared_names()}
    _validate(config, schema, definitions, [])
    graphs = config["graphs"]
    for name in config["run"]:
        if name not in graphs:
            raise ConfigError("run", f"{name!r} is not among the graphs: {', '.join(graphs)}")
    for name, settings in graphs.items():
        options = definitions[settings["family"]]
        _validate(settings["options"], options, definitions, ["graphs", name, "options"])
        _check_sections(f"graphs.{name}", settings)
        if size := graph_size(settings["family"], settings["options"]):
            _check_room(f"graphs.{name}", settings, *size)
        for section, path in own_files(settings).items():
            if not path.is_file():
                problem = f"{settings[section]['path']!r} is not an existing file"
                raise ConfigError(f"graphs.{name}.{section}.path", problem)
        if settings["family"] == "streets":
            config.setdefault(f"{name}_source", "osmnx")
    for key, source in config.items():
        if key.endswith("_source"):
            _check_source(key, source, graphs.get(key.removesuffix("_source"), {}))


def batches(section: Mapping[str, Any]) -> list[range]:
    """Cut a section's replicates into jobs. Adding replicates leaves the full batches alone."""
    total, size = section["replicates"], section["batch"]
    return [range(start, min(start + size, total)) for start in range(0, total, size)]


def own_files(settings: Config) -> dict[str, Path]:
    """The user's files that a graph's settings name, by section."""
    return {
        name: Path(section["path"]).expanduser()
        for name, section in settings.items()
        if isinstance(section, dict) and isinstance(section.get("path"), str)
    }


def graph_size(family: str, options: Config) -> tuple[int, int] | None:
    """The nodes and edges that the options give, or None for a graph that must be read first."""
    match family, options:
        case "caveman", {"cliques": cliques, "size": size}:  # Rewiring may lose a few edges.
            return cliques * size, cliques * math.comb(size, 2)
        case "hypercube", {"dimension": dimension}:
            return graph_size("grid", {"shape": [2] * dimension})
        case "grid", {"shape": shape}:
            n = math.prod(shape)
            return n, sum(n - n // side for side in shape)
        case _, {"nodes": n}:
            return n, {"complete": math.comb(n, 2), "ring": n}.get(family, n - 1)
    return None


def _declared_names() -> Schema:
    """The lists of names that the schema refers to, and that the declarations decide."""
    return {
        "figure": {"enum": [kind for kind, figure in FIGURES.items() if figure.per_graph]},
        "illustration": {"enum": [kind for kind, f in FIGURES.items() if not f.per_graph]},
        "example_estimator": {"enum": list(taking_part("example"))},
    }


def _properties_with_defaults(
    validator: Any, properties: Schema, value: Any, schema: Schema
) -> Any:
    if isinstance(value, dict):
        for name, child in properties.items():
            if "default" in child:
                value.setdefault(name, deepcopy(child["default"]))
    return Draft202012Validator.VALIDATORS["properties"](validator, properties, value, schema)


_Validator = validators.extend(
    Draft202012Validator, {"properties": _properties_with_defaults}, type_checker=_TYPES
)


def _validate(value: Config, schema: Schema, definitions: Schema, keys: list[str]) -> None:
    validator = _Validator(
        {**schema, "$defs": definitions}, format_checker=Draft202012Validator.FORMAT_CHECKER
    )
    # A mistyped key also leaves a required one missing, but is the better thing to be told.
    errors = sorted(validator.iter_errors(value), key=lambda error: error.validator == "required")
    if not errors:
        return
    error, hint = errors[0], ""
    if error.validator == "additionalProperties":
        known = error.schema.get("properties", {})
        unknown = (str(key) for key in error.instance if key not in known)
        if guesses := [guess for key in unknown for guess in get_close_matches(key, known, 1)]:
            hint = f". Did you mean {guesses[0]!r}?"
    raise ConfigError(".".join(map(str, [*keys, *error.absolute_path])), error.message + hint)


def _check_sections(key: str, settings: Config) -> None:
    for figure in settings["figures"]:
        study = STUDY_OF[figure]
        if study.measure and study.section not in settings:
            raise ConfigError(key, f"the figure {figure!r} needs the section {study.section!r}")
    for name in filter(settings.__contains__, MEASURING):
        study, section = MEASURING[name], settings[name]
        for needed in study.needs:
            spared = needed == "spread" and study.instead_of_spread in section
            if needed not in settings and not spared:
                raise ConfigError(key, f"the section {name!r} needs the section {needed!r}")
        if "first" in section and section["first"] >= section["last"]:
            raise ConfigError(f"{key}.{name}", "'first' must be less than 'last'")


def _check_room(key: str, settings: Config, nodes: int, edges: int) -> None:
    if settings.get("spread", {}).get("sources", 0) > nodes:
        raise ConfigError(f"{key}.spread.sources", f"the graph has only {nodes} nodes")
    if settings.get("example", {}).get("free_edges", 0) > edges:
        raise ConfigError(f"{key}.example.free_edges", f"the graph has at most {edges} edges")
    if "regression" in settings and round(min(settings["regression"]["fractions"]) * nodes) < 5:
        problem = f"cross-validation needs 5 measurements, and the graph has {nodes} nodes"
        raise ConfigError(f"{key}.regression.fractions", problem)


def _check_source(key: str, source: str, settings: Config) -> None:
    if settings.get("family") != "streets":
        raise ConfigError(key, "no graph of the family 'streets' has that name")
    # Without this, a mistyped path would pass for a machine with no network.
    if source not in ("osmnx", "none") and not Path(source).expanduser().is_file():
        raise ConfigError(key, f"{source!r} is not 'osmnx', 'none' or an existing file")
