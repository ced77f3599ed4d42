from importlib.metadata import distribution
from pathlib import Path

import geopandas
import numpy as np
import pytest
import shapely


@pytest.fixture(scope="session")
def shipped():
    """The folder of libpysal's own examples."""
    return Path(distribution("libpysal").locate_file("libpysal/examples"))


@pytest.fixture
def counties(shipped):
    return geopandas.read_file(shipped / "sids2/sids2.shp")


@pytest.fixture
def squares():
    """Six columns of six squares, 1 km wide, with a step of 10σ after the third column."""
    column, row = np.divmod(np.arange(36), 6)
    x, y = 500_000 + 1000 * column, 4_000_000 + 1000 * row
    value = 5.0 * (column >= 3) + np.random.default_rng(0).normal(0, 0.5, 36)
    shapes = shapely.box(x, y, x + 1000, y + 1000)
    return geopandas.GeoDataFrame({"value": value}, geometry=shapes, crs=32617)
