"""Checking a workflow config, and reading the plan of work from it."""

import math
from collections.abc import Mapping
from copy import deepcopy
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

Config = dict[str, Any]
Schema = Mapping[str, Any]

# The section of a graph's settings that each kind of figure shows.
FIGURE_SECTIONS = {
    "graph": "family",
    "weights": "sparsity",
    "mse": "sparsity",
    "fdr": "sparsity",
    "tdr": "sparsity",
    "example": "example",
    "infection": "infection",
    "tuning": "tuning",
    "noise": "noise",
    "signal": "signal",
}
# The same for the figures that are named after no graph.
STUDY_SECTIONS = {
    "theory_bound": "bound",
    "theory_event": "event",
    "solver_convergence": "convergence",
    "audit": "audit",
    "debiasing": "debiasing",
    "regression": "regression",
}
# The sections that draw infections, and so use `spread`.
INFECTED = ("noise", "tuning", "infection", "example", "convergence", "debiasing", "regression")


class ConfigError(ValueError):
    """A key or a value that the workflow cannot run with."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"Invalid config at {key or 'the top level'}: {problem}")


def check_config(config: Config, schema: Schema) -> None:
    """Fill in the schema's defaults, and refuse by name whatever would make a job fail."""
    _validate(config, schema, schema["$defs"], [])
    graphs = config["graphs"]
    for name in config["run"]:
        if name not in graphs:
            raise ConfigError("run", f"{name!r} is not among the graphs: {', '.join(graphs)}")
    for name, settings in graphs.items():
        options = schema["$defs"][settings["family"]]
        _validate(settings["options"], options, schema["$defs"], ["graphs", name, "options"])
        _check_sections(f"graphs.{name}", settings)
        for section in ("options", "signal"):
            _check_file(f"graphs.{name}.{section}.path", settings.get(section, {}).get("path"))
        if settings["family"] == "streets":
            config.setdefault(f"{name}_source", "osmnx")
    for key, source in config.items():
        if key.endswith("_source"):
            _check_source(key, source, graphs.get(key.removesuffix("_source"), {}))


def batches(section: Mapping[str, Any]) -> list[range]:
    """Cut a section's replicates into jobs. Adding replicates leaves the full batches alone."""
    total, size = section["replicates"], section["batch"]
    return [range(start, min(start + size, total)) for start in range(0, total, size)]


def _validate(value: Config, schema: Schema, definitions: Schema, keys: list[str]) -> None:
    validator = Draft202012Validator(
        {**schema, "$defs": definitions}, format_checker=Draft202012Validator.FORMAT_CHECKER
    )
    # A mistyped key also leaves a required one missing, but is the better thing to be told.
    errors = sorted(validator.iter_errors(value), key=lambda error: error.validator == "required")
    if not errors:
        _complete(value, schema, definitions, keys)
        return
    error, hint = errors[0], ""
    if error.validator == "additionalProperties":
        known = error.schema.get("properties", {})
        unknown = (str(key) for key in error.instance if key not in known)
        if guesses := [guess for key in unknown for guess in get_close_matches(key, known, 1)]:
            hint = f". Did you mean {guesses[0]!r}?"
    raise ConfigError(".".join(map(str, [*keys, *error.absolute_path])), error.message + hint)


def _complete(value: Any, schema: Schema, definitions: Schema, keys: list[str]) -> None:
    """Fill in defaults, and catch the numbers that JSON Schema lets through."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].removeprefix("#/$defs/")]
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ConfigError(".".join(keys), f"{value} is not finite")
        if schema.get("type") == "integer":
            raise ConfigError(".".join(keys), f"{value} is not of type 'integer'")
    elif isinstance(value, list):
        for item in value:
            _complete(item, schema.get("items", {}), definitions, keys)
    elif isinstance(value, dict):
        properties = schema.get("properties", {})
        for name, child in properties.items():
            if "default" in child:
                value.setdefault(name, deepcopy(child["default"]))
        for name, item in value.items():
            child = properties.get(name) or schema.get("additionalProperties") or {}
            _complete(item, child, definitions, [*keys, str(name)])


def _check_sections(key: str, settings: Config) -> None:
    for figure in settings["figures"]:
        if FIGURE_SECTIONS[figure] not in settings:
            problem = f"the figure {figure!r} needs the section {FIGURE_SECTIONS[figure]!r}"
            raise ConfigError(key, problem)
    for name in INFECTED:
        infects = name in settings and "free_edges" not in settings[name]
        if infects and "spread" not in settings:
            raise ConfigError(key, f"the section {name!r} needs the section 'spread'")
    if "audit" in settings and "sparsity" not in settings:
        raise ConfigError(key, "the section 'audit' needs the section 'sparsity'")
    for name in ("tuning", "debiasing"):
        if name in settings and settings[name]["first"] >= settings[name]["last"]:
            raise ConfigError(f"{key}.{name}", "'first' must be less than 'last'")
    nodes, edges = _size(settings["family"], settings["options"])
    if settings.get("spread", {}).get("sources", 0) > nodes:
        raise ConfigError(f"{key}.spread.sources", f"the graph has only {nodes} nodes")
    if settings.get("example", {}).get("free_edges", 0) > edges:
        raise ConfigError(f"{key}.example.free_edges", f"the graph has only {edges} edges")
    if "regression" in settings and min(settings["regression"]["fractions"]) * nodes < 5:
        problem = f"cross-validation needs 5 measurements, and the graph has {nodes} nodes"
        raise ConfigError(f"{key}.regression.fractions", problem)


def _size(family: str, options: Config) -> tuple[float, float]:
    """A graph's nodes and edges, without building it; infinite where its options do not tell."""
    n = options.get("nodes", math.inf)
    match family:
        case "caveman":
            n = options["cliques"] * options["size"]
            return n, n * (options["size"] - 1) // 2
        case "grid" | "hypercube":
            shape = options.get("shape") or [2] * options["dimension"]
            n = math.prod(shape)
            return n, sum(n - n // side for side in shape)
        case "complete":
            return n, math.comb(n, 2)
    return n, n if family == "ring" else n - 1


def _check_file(key: str, path: str | None) -> None:
    if path is not None and not Path(path).expanduser().is_file():
        raise ConfigError(key, f"{path!r} is not an existing file")


def _check_source(key: str, source: str, settings: Config) -> None:
    if settings.get("family") != "streets":
        raise ConfigError(key, "no graph of the family 'streets' has that name")
    # Without this, a mistyped path would pass for a machine with no network.
    if source not in ("osmnx", "none") and not Path(source).expanduser().is_file():
        raise ConfigError(key, f"{source!r} is not 'osmnx', 'none' or an existing file")
