"""The optional packages that maps need."""

from importlib.util import find_spec


def require_geo() -> None:
    needed = ("geopandas", "shapely", "pyogrio", "pyarrow")
    if absent := [name for name in needed if find_spec(name) is None]:
        raise ModuleNotFoundError(
            f'maps need {", ".join(absent)}: pip install "graph-slope[geo]"', name=absent[0]
        )
