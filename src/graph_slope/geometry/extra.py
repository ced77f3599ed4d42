"""What can be known of maps without the optional packages that they need."""

from importlib.util import find_spec
from pathlib import Path

# GDAL's name for the format of each extension.
SPATIAL_FORMATS = {
    ".gpkg": "GPKG",
    ".geojson": "GeoJSON",
    ".json": "GeoJSON",
    ".shp": "ESRI Shapefile",
}
_COMPANIONS = {
    ".shp": (".shx", ".dbf", ".prj", ".cpg", ".qpj", ".qix", ".sbn", ".sbx"),
    ".gpkg": (".gpkg-wal", ".gpkg-shm"),
}


def files_of(path: Path) -> list[Path]:
    """The file, and those that a GIS may keep beside it if it is a map."""
    return [path, *map(path.with_suffix, _COMPANIONS.get(path.suffix.lower(), ()))]


def require_geo() -> None:
    needed = ("geopandas", "shapely", "pyogrio", "pyarrow")
    if absent := [name for name in needed if find_spec(name) is None]:
        raise ModuleNotFoundError(
            f"maps need the extra [geo], and {absent[0]} is not installed: "
            'pip install ".[geo]" in graph-slope\'s folder',
            name=absent[0],
        )
