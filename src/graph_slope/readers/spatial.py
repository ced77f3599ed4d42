"""A shapefile, GeoPackage or GeoJSON file as a graph, and its attributes as columns."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from graph_slope.geometry.extra import SPATIAL_FORMATS, require_geo
from graph_slope.geometry.points import NEIGHBOURS
from graph_slope.graph import Graph
from graph_slope.readers.columns import Columns
from graph_slope.readers.headers import ID_NAME
from graph_slope.readers.numerals import holds_values
from graph_slope.readers.source import canonical
from graph_slope.typing import Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class MapColumns(Columns):
    """A map's attributes. They have types, but a join in a GIS often turns numbers into text."""

    row_word = "row"

    series: list[Any]

    @classmethod
    def of(cls, frame: Any) -> Self:
        series = [column for name, column in frame.items() if name != frame.geometry.name]
        names = tuple(canonical(column.name) for column in series)
        return cls(names=names, width=len(names), lines=np.arange(len(frame)) + 1, series=series)

    def cells(self, column: int) -> list[str]:
        # Shapefiles often hold whole numbers as reals.
        text = self.series[column].convert_dtypes().astype("string").fillna("")
        return [canonical(cell.strip()) for cell in text.tolist()]

    def holds_values(self, column: int) -> bool:
        # Digits that are stored as text are a code, such as a county's.
        return self._is_numeric(column) or holds_values(
            ["code" if cell.isdecimal() else cell for cell in self.cells(column)]
        )

    def numbers(self, column: int) -> Floats:
        if self._is_numeric(column):
            return self.series[column].astype(float).to_numpy(copy=True)
        return super().numbers(column)

    def _is_numeric(self, column: int) -> bool:
        return self.series[column].dtype.kind in "iufb"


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
    usual = filter(ID_NAME.fullmatch, frame.columns)
    ids = ids or next((n for n in usual if frame[n].notna().all() and frame[n].is_unique), None)
    if ids is None:
        return frame.set_axis([str(row + 1) for row in range(len(frame))])
    table = MapColumns.of(frame)
    column = table.column(ids)
    return frame.set_axis(table.index(column).rename(table.series[column].name))


def map_graph(
    frame: Any, neighbours: int | None, tolerance: float | None, *, needs_ids: bool
) -> Graph:
    if needs_ids and frame.index.name is None:
        table = MapColumns.of(frame)
        among = table.titles(range(table.width))
        raise ValueError(f"set `label` to the column that holds the signal's ids, among {among}")
    count = NEIGHBOURS if neighbours is None else neighbours
    return Graph.from_geometry(frame, neighbours=count, tolerance=tolerance)
