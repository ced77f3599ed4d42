"""A shapefile, GeoPackage or GeoJSON file as a graph, and its attributes as a signal."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from graph_slope.geometry.extra import SPATIAL_FORMATS, require_geo
from graph_slope.geometry.points import NEIGHBOURS
from graph_slope.graph import Graph
from graph_slope.readers.headers import ID_NAME
from graph_slope.readers.numerals import MISSING
from graph_slope.readers.source import canonical

if TYPE_CHECKING:  # Reading an edge list passes through here, and should not wait for pandas.
    import pandas as pd


def is_spatial(path: Path) -> bool:
    return path.suffix.lower() in SPATIAL_FORMATS


def read_map(
    path: Path, ids: str | None = None, layer: str | None = None, encoding: str | None = None
) -> Any:
    """A GeoDataFrame, indexed by its ids as text.

    They are in the column `ids`, or else in one called `id` or `node` whose values are distinct.
    Without either, the index has no name, and numbers the rows from 1.
    """
    require_geo()
    from graph_slope.geometry.files import read_layer

    # A map states its own encoding, unless it is an old shapefile.
    frame = read_layer(path, layer, None if encoding == "utf-8-sig" else encoding)
    if ids is not None:
        return frame.set_axis(_ids(frame[_column(frame, ids)]))
    for name in filter(ID_NAME.fullmatch, frame.columns):
        if frame[name].notna().all() and frame[name].is_unique:
            return frame.set_axis(_ids(frame[name]))
    return frame.set_axis([str(row + 1) for row in range(len(frame))])


def map_graph(
    frame: Any, neighbours: int | None, tolerance: float | None, *, needs_ids: bool
) -> Graph:
    if needs_ids and frame.index.name is None:
        among = ", ".join(map(repr, _attributes(frame)))
        raise ValueError(f"set `label` to the column that holds the signal's ids, among {among}")
    count = NEIGHBOURS if neighbours is None else neighbours
    return Graph.from_geometry(frame, neighbours=count, tolerance=tolerance)


def measurements(
    frame: Any, value: str | Sequence[str] | None, roles: Sequence[str | None]
) -> pd.Series | pd.DataFrame:
    """The columns that `value` names, as in `read_signal`. Those in `roles` have other uses."""
    if value is None or value == "*":
        taken = {frame.index.name, *(_column(frame, name) for name in roles if name)}
        names = [name for name in frame if name not in taken and frame[name].dtype.kind in "iufb"]
        if value is None:
            names = [name for name in names if name.lower() == "value"] or names
        if not names or (value is None and len(names) > 1):
            among = ", ".join(map(repr, names or _attributes(frame)))
            raise ValueError(f"set `value` to the column that holds the signal, among {among}")
    else:
        names = [value] if isinstance(value, str) else list(value)
    import pandas as pd

    table = pd.concat([numbers(frame, name) for name in names], axis=1)
    if len(empty := table.columns[table.isna().all()]):
        raise ValueError(f"column {empty[0]!r} holds no numbers")
    return table.iloc[:, 0] if value != "*" and isinstance(value, str | None) else table


def numbers(frame: Any, name: str) -> pd.Series:
    import pandas as pd

    column = frame[_column(frame, name)].rename_axis("node")
    if column.dtype.kind in "iufb":
        return column.astype(float)
    # A join in a GIS often turns numbers into text.
    text = column.astype("string").str.strip()
    text = text.mask(text.str.lower().isin(MISSING))
    values = pd.to_numeric(text, errors="coerce").astype(float)
    if len(rows := np.flatnonzero(values.isna() & text.notna())):
        cell = text.iloc[rows[0]]
        raise ValueError(f"row {rows[0] + 1}: {cell!r} in column {column.name!r} is not a number")
    return values


def _attributes(frame: Any) -> list[str]:
    return frame.columns.drop(frame.geometry.name).tolist()


def _column(frame: Any, name: str) -> str:
    """A column goes by its name, in any letter case, or by its number from "1"."""
    names = _attributes(frame)
    if name in names:
        return name
    alike = [other for other in names if canonical(other).lower() == canonical(name).lower()]
    if len(alike) == 1:
        return alike[0]
    if name.isdecimal() and 1 <= int(name) <= len(names):
        return names[int(name) - 1]
    raise ValueError(f"there is no column {name!r}, only {', '.join(map(repr, names))}")


def _ids(column: pd.Series) -> pd.Index:
    import pandas as pd

    if column.isna().any():
        raise ValueError(f"row {column.isna().argmax() + 1} has no id in column {column.name!r}")
    # Shapefiles often hold whole numbers as reals.
    ids = pd.Index(
        [canonical(str(id_).strip()) for id_ in column.convert_dtypes()], name=column.name
    )
    if not ids.is_unique:
        again = ids[ids.duplicated()][0]
        first, second = np.flatnonzero(ids == again)[:2] + 1
        raise ValueError(f"the id {again!r} of column {ids.name!r} is in rows {first} and {second}")
    return ids
