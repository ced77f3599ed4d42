"""The command's files. Each one's extension decides its format."""

import csv
import os
import warnings
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from graph_slope.cli.staging import writing
from graph_slope.geometry.extra import SPATIAL_FORMATS, files_of, require_geo
from graph_slope.readers.numerals import is_numeral
from graph_slope.readers.spatial import is_spatial

SEPARATORS = {".csv": ",", ".txt": ",", ".tsv": "\t"}
SUFFIXES = {
    "--out": (*SEPARATORS, *SPATIAL_FORMATS),
    "--boundaries": (*SEPARATORS, *SPATIAL_FORMATS),
    "--plot": (".png", ".pdf", ".svg"),
}
_FORMULA_SIGNS = tuple("-+=@\t\r")


def output_paths(options: Namespace) -> dict[str, Path]:
    """The path of each output's flag. What can be refused before the fit is refused here."""
    inputs = {"GRAPH": options.graph, "SIGNAL": options.signal}
    taken = {
        file: name for name, path in inputs.items() if path for file in files_of(path.resolve())
    }
    paths = {}
    for flag, suffixes in SUFFIXES.items():
        if (given := getattr(options, flag[2:])) is None:
            continue
        if _is_stream(given) or (given.exists() and not given.is_file()):
            raise ValueError(f"{flag} must name a regular file, which {given} is not")
        path = paths[flag] = given.resolve()
        for file in files_of(path):
            if (other := taken.setdefault(file, flag)) != flag:
                raise ValueError(f"{flag} would overwrite {other}, {given}")
        if path.suffix.lower() not in suffixes:
            raise ValueError(f"{flag} must end in one of {', '.join(suffixes)}, unlike {path.name}")
        if is_spatial(path):
            _check_map(flag, path, options.graph)
    if options.plot and find_spec("matplotlib") is None:
        raise ValueError("--plot needs Matplotlib: pip install matplotlib")
    return paths


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Quote the text, and write each number so that it reads back exactly."""
    texts = [name for name in table if table[name].dtype.kind not in "iufb"]
    formulas = sorted(
        {text for name in texts for text in table[name].unique() if _is_formula(text)}
    )
    if formulas:
        warnings.warn(
            f"a spreadsheet would run names such as {formulas[0]!r}, so they are written after a '",
            stacklevel=2,
        )
        inert = {
            name: table[name].mask(table[name].isin(formulas), "'" + table[name]) for name in texts
        }
        table = table.assign(**inert)
    layout = {"sep": SEPARATORS[path.suffix.lower()], "index": False, "lineterminator": "\n"}
    with path.open("w", encoding="utf-8", newline="") as file:
        table[:0].to_csv(file, **layout)
        table.to_csv(file, header=False, quoting=csv.QUOTE_NONNUMERIC, **layout)


def _is_formula(text: str) -> bool:
    return text.startswith(_FORMULA_SIGNS) and not is_numeral(text)


def _check_map(flag: str, path: Path, source: Path) -> None:
    if not is_spatial(source):
        raise ValueError(
            f"{flag} can be a {path.suffix} file only if the graph is a shapefile, GeoPackage or "
            "GeoJSON file, whose shapes it takes: write a .csv file"
        )
    if path.suffix.lower() == ".shp" != path.suffix:
        raise ValueError(f"{flag} must end in .shp in small letters, as its companions will")
    require_geo()
    from graph_slope.geometry.files import layer_names

    if path.suffix.lower() == ".gpkg" and path.exists():
        with writing(path):
            if others := [name for name in layer_names(path) if name != path.stem]:
                raise ValueError(f"its layer {others[0]!r} would be lost, so name a new file")


def _is_stream(path: Path) -> bool:
    """Whether this names the command's own output, such as a log that /dev/stdout leads to."""
    with suppress(OSError):
        return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
    return path == Path("-")
