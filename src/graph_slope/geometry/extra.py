"""What can be known of maps without the optional packages that they need."""

from importlib.util import find_spec

# GDAL's name for the format of each extension.
SPATIAL_FORMATS = {".gpkg": "GPKG", ".geojson": "GeoJSON", ".shp": "ESRI Shapefile"}


def require_geo() -> None:
    needed = ("geopandas", "shapely", "pyogrio", "pyarrow")
    if absent := [name for name in needed if find_spec(name) is None]:
        raise ModuleNotFoundError(
            f"maps need the extra [geo], and {absent[0]} is not installed: "
            'pip install ".[geo]" in graph-slope\'s folder',
            name=absent[0],
        )
