"""Signals: a table with a row for each node."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import StringIO
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from graph_slope.graph.places import are_degrees
from graph_slope.readers.columns import Columns, matching
from graph_slope.readers.headers import ID_NAME, heads_signal, names_ids
from graph_slope.readers.listing import COORDINATE_NAMES
from graph_slope.readers.source import blaming, read_text
from graph_slope.readers.spatial import MapColumns, is_spatial, read_map
from graph_slope.readers.table import Dialect, read_table

# A line that could be in one column with decimal commas: a number, NA, a comment or a blank.
_LONE_NUMBER = re.compile(
    r"(?i)\s*([-+−]?(0|[1-9]\d*(\.\d{3})*)(,\d+)?(e[-+]?\d+)? ?%?|nan?|[#%][^,]*|$)\s*"
)


@dataclass(frozen=True, eq=False)
class Signal:
    """Measurements, indexed by node id as text, in the file's order.

    Where the file has no ids, the index is a RangeIndex.

    Attributes:
        values: a Series, or a DataFrame if several columns were asked for; NaN where missing.
        weights: the observation weights, if asked for.
        coordinates: the columns x and y, if the table has coordinates; NaN where missing.
        exposure: the populations or numbers of trials, if asked for.
        geographic: True if the coordinates are called longitude and latitude; otherwise None.
        has_header: whether the file names its columns.
    """

    values: pd.Series | pd.DataFrame
    weights: pd.Series | None
    coordinates: pd.DataFrame | None
    exposure: pd.Series | None = None
    geographic: bool | None = None
    has_header: bool = True


def read_signal(
    path: str | PathLike[str],
    *,
    node: str | None = None,
    value: str | Sequence[str] | None = None,
    weight: str | None = None,
    exposure: str | None = None,
    coordinates: tuple[str, str] | None = None,
    layer: str | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8-sig",
) -> Signal:
    """Read measurements from a table with a column of node ids, or from a map's attributes.

    Columns go by name, in any letter case, or by number from "1". A file that cannot be read in
    exactly one way raises a ValueError that names the cause.

    Args:
        node: the column of ids; by default the one called `id` or `node`, or else the first.
        value: the column of measurements, a list of them, or "*" for all the columns of numbers
            that have no other role. By default the only such column, or the one called `value`.
        weight: the column of observation weights; by default there are none.
        exposure: the column of populations or trials behind counts; by default there is none.
        coordinates: two columns to draw the nodes at; by default x, y or lon, lat, if present.
        layer: which layer to read from a GeoPackage with several.
        header: whether the table starts with its column names; by default its cells tell.
        separator: by default found among tab, semicolon, blanks (" "), comma and bar.
        decimal: "." or ","; by default each column's numbers tell.
        encoding: by default UTF-8, with or without a byte-order mark.
    """
    path = Path(path)
    dialect = Dialect(header, separator, decimal)
    named = [] if value in (None, "*") else [value] if isinstance(value, str) else list(value or ())
    if coordinates is not None and (isinstance(coordinates, str) or len(coordinates) != 2):
        raise ValueError(f"`coordinates` must name two columns, not {coordinates!r}")
    with blaming(path):
        table: Columns
        if is_spatial(path):
            if coordinates or (header, separator, decimal) != (None, None, None):
                raise ValueError("a map takes no `coordinates`, `header`, `separator` or `decimal`")
            shapes = read_map(path, node, layer, encoding)
            table = MapColumns.of(shapes)
        elif layer is not None:
            raise ValueError("`layer` applies only to a GeoPackage")
        else:
            text = read_text(path, encoding)
            asked = [node, *named, weight, exposure, *(coordinates or ())]
            if not (separator or node):
                dialect = replace(dialect, separator=_lone_column_separator(text, decimal))
            table = read_table(text, dialect, asked, names_ids, heads_signal)

        values = [table.column(name) for name in named]
        weights = [] if weight is None else [table.column(weight)]
        sizes = [] if exposure is None else [table.column(exposure)]
        points = [table.column(name) for name in coordinates or ()]
        if isinstance(table, MapColumns):
            ids = [table.column(shapes.index.name)] if shapes.index.name else []
            index = shapes.index.rename("node")
        else:
            places = points or _find_points(table, values)
            ids = [table.column(node)] if node else _find_ids(table, places and places + values)
            index = table.index(ids[0]).rename("node") if ids else _row_numbers(table)
        if set(ids) & {*values, *weights, *sizes}:
            raise ValueError(f"column {table.titles(ids)} is taken for the ids: set `node`")
        taken = [*ids, *values, *weights, *sizes]
        points = points or _find_points(table, taken)
        values = values or _find_values(table, taken + points, every=value == "*")

        frame = _frame(table, values, index, [table.title(column) for column in values])
        observed = frame.notna()
        if len(empty := frame.columns[~observed.any()]):
            raise ValueError(f"column {empty[0]!r} holds no numbers")
        if _ends_in_totals(frame):
            raise ValueError(f"{table.place(-1)} is a row of totals: start it with '# '")
        return Signal(
            frame.iloc[:, 0] if value != "*" and isinstance(value, str | None) else frame,
            _amounts(table, weights[0], observed, "a weight") if weights else None,
            _frame(table, points, index, ["x", "y"]) if points else None,
            _amounts(table, sizes[0], observed, "an exposure") if sizes else None,
            are_degrees([table.title(column) for column in points]) or None,
            table.names is not None,
        )


def _lone_column_separator(text: str, decimal: str | None) -> str | None:
    """A separator that leaves lines like `1,5` whole, if each is one number; otherwise None."""
    body = re.split(r"^\s*[^\W\d][^,;|\t\n]*\n", text, maxsplit=1)[-1]  # without its name
    row = all(map(_LONE_NUMBER.fullmatch, StringIO(body))) and re.search(r"\S+,\d+", body)
    if not row:
        return None
    if decimal is None:
        raise ValueError(
            f"{row[0]!r} may be an id and a value, or one number with a decimal comma: set "
            "`separator` to ',' for the first, or `decimal` to ',' for the second"
        )
    return ";" if decimal == "," else None


def _find_ids(table: Columns, others: list[int]) -> list[int]:
    """There is none in a lone column, or where points start with one of the `others`."""
    if table.width == 1:
        return []
    if not table.names:
        return [0]
    found = [i for i, name in enumerate(table.names) if ID_NAME.fullmatch(name)]
    # An unnamed first column may hold ids, or only the row numbers of pandas or R.
    if len(found) > 1 or not (found or table.names[0] or table.width == 2):
        columns = table.titles(found or range(table.width))
        raise ValueError(f"set `node` to the column that holds the ids, among {columns}")
    return found or ([] if 0 in others else [0])


def _find_points(table: Columns, taken: list[int]) -> list[int]:
    for pair in COORDINATE_NAMES:
        columns = [column for name in pair for column in matching(table.names or (), name)[:1]]
        if len(columns) == 2 and not set(columns) & set(taken):
            return columns
    return []


def _find_values(table: Columns, taken: list[int], *, every: bool) -> list[int]:
    free = [i for i in range(table.width) if i not in taken]
    if table.names and len(free) > 1:
        free = [i for i in free if table.names[i]]
    called_value = [i for i in matching(table.names or (), "value") if i in free]
    if called_value and not every:
        free = called_value
    found = free if len(free) == 1 else [i for i in free if table.holds_values(i)]
    if not found or (len(found) > 1 and not every):
        columns = table.titles(found or range(table.width))
        raise ValueError(f"set `value` to the column that holds the signal, among {columns}")
    return found


def _row_numbers(table: Columns) -> pd.Index:
    for line in table.lines[:-1][np.diff(table.lines) > 1] if table.width == 1 else ():
        raise ValueError(
            f"line {line + 1} may be a missing value or no row at all: write NA, or delete it"
        )
    return pd.RangeIndex(len(table.lines))


def _frame(table: Columns, columns: list[int], index: pd.Index, titles: list[str]) -> pd.DataFrame:
    return pd.DataFrame(np.column_stack([table.numbers(i) for i in columns]), index, titles)


def _ends_in_totals(frame: pd.DataFrame) -> bool:
    is_called_total = (
        re.fullmatch(r"(?i)(grand )?(total|sum)s?:?", str(frame.index[-1])) is not None
    )
    return is_called_total and np.allclose(frame.iloc[:-1].sum(), frame.iloc[-1], rtol=1e-3)


def _amounts(table: Columns, column: int, observed: pd.DataFrame, noun: str) -> pd.Series:
    """Numbers ≥ 0, which may be missing only where the values are."""
    amounts = table.numbers(column)
    amounts[np.isnan(amounts) & ~observed.to_numpy().any(axis=1)] = 0
    if not (valid := amounts >= 0).all():
        row = int(valid.argmin())
        cell = table.cells(column)[row]
        raise ValueError(f"{table.place(row)}: {noun} must be 0 or more, not {cell!r}")
    return pd.Series(amounts, observed.index, name=table.title(column))
