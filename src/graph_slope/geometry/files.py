"""Shapefiles, GeoPackages and GeoJSON, read and written with nothing lost."""

import json
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow
import pyogrio
import pyogrio.errors
import pyproj

from graph_slope.geometry.extra import SPATIAL_FORMATS

_NAME_BYTES = 10  # the longest name of a shapefile's column
# NumPy's types would turn whole numbers with gaps into floats, and dates into times.
_EXACT_TYPES = {
    pyarrow.bool_(): pd.BooleanDtype(),
    pyarrow.int16(): pd.Int16Dtype(),
    pyarrow.int32(): pd.Int32Dtype(),
    pyarrow.int64(): pd.Int64Dtype(),
    pyarrow.date32(): pd.ArrowDtype(pyarrow.date32()),
}
_GDAL_ERRORS = (pyogrio.errors.DataSourceError, pyogrio.errors.DataLayerError)


def layer_names(path: Path) -> list[str]:
    with _explained("it cannot be read"):
        return [str(name) for name, _ in pyogrio.list_layers(_shortest(path))]


def read_layer(path: Path, layer: str | None = None, encoding: str | None = None) -> Any:
    """A GeoDataFrame, whose rows are numbered from 0. Features' own ids become a column."""
    path.open("rb").close()  # GDAL would take a name that is no file's for an address.
    path, driver = _shortest(path), SPATIAL_FORMATS.get(path.suffix.lower())
    if driver == "ESRI Shapefile":
        _check_shapefile(path)
    with _explained("it cannot be read as a map"):
        layers = [str(name) for name, kind in pyogrio.list_layers(path) if kind is not None]
        if not layers:
            raise ValueError("it holds no geometries")
        if layer not in layers and (layer is not None or len(layers) > 1):
            raise ValueError(f"set `layer` to one of {', '.join(map(repr, layers))}")
        layer = layer or layers[0]
        frame = pyogrio.read_dataframe(
            path,
            layer=layer,
            encoding=encoding,
            use_arrow=True,
            arrow_to_pandas_kwargs={"types_mapper": _EXACT_TYPES.get},
        )
        bare = {"columns": [], "read_geometry": False, "fid_as_index": True}
        ids = pyogrio.read_dataframe(path, layer=layer, **bare).index.to_numpy()
        name = pyogrio.read_info(path, layer=layer)["fid_column"]
        for column in frame.columns[frame.dtypes.map(pd.api.types.is_object_dtype)]:
            frame[column] = frame[column].map(_flat)
        frame.drop(columns=frame.geometry.name).to_numpy()  # Arrow decodes text only on demand.
    if driver == "GeoJSON":
        _check_features(path, frame)
    if not len(frame):
        raise ValueError("it has no rows")
    name = name or ("id" if driver == "GeoJSON" else "fid")
    are_row_numbers = (name == "fid" or ids[0] == 0) and ids[0] <= 1 and (np.diff(ids) == 1).all()
    if name not in frame and not are_row_numbers:
        frame.insert(0, name, ids)
    return frame


def _shortest(path: Path) -> Path:
    """pyogrio takes a ! for the name of an archive, even in that of the working folder."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _check_shapefile(path: Path) -> None:
    for part in (".shx", ".dbf"):
        if not any(path.with_suffix(suffix).exists() for suffix in (part, part.upper())):
            raise ValueError(f"a shapefile needs {path.with_suffix(part).name} beside it")
    with path.open("rb") as file:
        declared = 2 * int.from_bytes(file.read(28)[24:], "big")
    if path.stat().st_size < declared:  # GDAL would give the last rows no geometry.
        raise ValueError(f"it is cut short: its header promises {declared:,} bytes")


def _flat(cell: Any) -> Any:
    """A list or an object as JSON text, which every format can hold, and GeoJSON unfolds again."""
    if isinstance(cell, dict | list | np.ndarray):
        return json.dumps(cell, ensure_ascii=False, default=np.ndarray.tolist)
    return cell


def _check_features(path: Path, frame: Any) -> None:
    """GDAL passes over a malformed feature, or geometry, without a word."""
    with path.open(encoding="utf-8-sig") as file:
        # Only the outline of the document is kept.
        content = json.load(file, object_hook=lambda members: members | {"coordinates": None})
    features = content.get("features") or ()
    for row, feature in enumerate(features):
        if not isinstance(feature, dict) or feature.get("type") != "Feature":
            raise ValueError(f'feature {row + 1} lacks "type": "Feature"')
    for row, (feature, shape) in enumerate(zip(features, frame.geometry, strict=False)):
        if feature.get("geometry") and shape is None:
            raise ValueError(f"feature {row + 1} has a geometry that is not valid GeoJSON")


def check_names(names: Iterable[str], path: Path) -> None:
    """Refuse columns that the format of `path` would rename."""
    if path.suffix.lower() == ".shp":
        for name in names:
            if len(name.encode()) > _NAME_BYTES:
                raise ValueError(
                    f"a shapefile would cut the name {name!r} to {_NAME_BYTES} characters: "
                    "write a .gpkg file"
                )


def free_suffix(names: Iterable[str], taken: Iterable[str]) -> str:
    """The first of "", "_2", "_3", … that sets all the `names` apart from those `taken`."""
    names, used = list(names), {name.lower() for name in taken}  # The formats ignore case.
    suffixes = (f"_{number}" if number > 1 else "" for number in count(1))
    return next(s for s in suffixes if not any(f"{name}{s}".lower() in used for name in names))


def write_layer(frame: Any, path: Path) -> None:
    """Write the format of the extension, and read it back to refuse any loss."""
    driver, options = SPATIAL_FORMATS[path.suffix.lower()], {}
    columns = frame.columns.drop(frame.geometry.name)
    check_names(columns, path)
    blank = [name for name in columns if frame[name].dtype == object and frame[name].isna().all()]
    frame = frame.astype(dict.fromkeys(blank, "string"))  # Arrow would give them no type.
    if driver == "GPKG":  # It keeps two columns of its own.
        own = {"FID": "fid", "GEOMETRY_NAME": "geom"}
        options = {option: name + free_suffix([name], columns) for option, name in own.items()}
    with _explained("it cannot be written"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # GDAL warns of some losses, and of much that is none.
        pyogrio.write_dataframe(
            frame,
            _shortest(path),
            driver=driver,
            use_arrow=True,
            layer_options=options,
            # QGIS takes an empty layer of no stated kind for a table without shapes or CRS.
            geometry_type=None if len(frame) else "LineString",
        )
        written = read_layer(path) if len(frame) else frame
    if lost := _loss(frame, written, columns):
        advice = "" if driver == "GPKG" else ": write a .gpkg file"
        raise ValueError(f"a {path.suffix} file would not keep {lost}{advice}")


def _loss(frame: Any, written: Any, columns: Iterable[str]) -> str | None:
    if not _keeps_crs(frame, written.crs):
        return "the coordinate reference system"
    for name in columns:
        if name not in written or not _is_same_column(frame[name], written[name]):
            return f"the column {name!r} as it is"
    return None


def _keeps_crs(frame: Any, crs: Any) -> bool:
    """Each format spells a CRS in its own way, so ask whether the map's corners stay in place."""
    if not frame.crs or frame.crs == crs:
        return True
    corners = frame.total_bounds.reshape(2, 2).T
    try:
        moved = pyproj.Transformer.from_crs(frame.crs, crs, always_xy=True).transform(*corners)
    except pyproj.exceptions.ProjError:
        return False
    return np.allclose(moved, corners, rtol=1e-6, atol=1e-6)


def _is_same_column(before: pd.Series, after: pd.Series) -> bool:
    given = (before.notna() & before.astype(str).ne("")).to_numpy(bool)
    before, after = before[given], after[given]
    if before.empty or after.isna().any():
        return before.empty
    if before.dtype.kind == "f":  # A shapefile has 15 decimal places.
        return np.allclose(before, after.astype(float), rtol=1e-6, atol=1e-9 * before.abs().max())
    if before.dtype.kind == "M" or after.dtype.kind == "M":  # Some formats hold times as text.
        before, after = (
            pd.to_datetime(side.astype(str), utc=True, format="ISO8601") for side in (before, after)
        )
    return [str(cell).strip() for cell in before] == [str(cell).strip() for cell in after]


@contextmanager
def _explained(problem: str) -> Iterator[None]:
    try:
        yield
    except (UnicodeDecodeError, pyarrow.ArrowException) as error:
        raise ValueError(
            f"{problem}; if its text is not UTF-8, set `encoding` ({error})"
        ) from error
    except _GDAL_ERRORS as error:
        raise ValueError(f"{problem} ({str(error).split(';')[0]})") from error
