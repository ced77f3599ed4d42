"""Time the command on a map of many areas: python benchmarks/maps.py [--areas 100000]"""

import argparse
import time
from contextlib import chdir
from tempfile import TemporaryDirectory

import geopandas
import numpy as np
import shapely

import graph_slope as gs
from graph_slope.cli import main

SIDE = 100_000.0  # metres
COMMAND = (
    "denoise areas.gpkg --value cases --exposure births "
    "--out fit.gpkg --boundaries borders.gpkg --plot fit.png"
)


def disease_map(n_areas):
    """Voronoi cells of about 25 vertices, with thrice the rate in a central disc."""
    rng = np.random.default_rng(0)
    centres = SIDE * rng.random((n_areas, 2))
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(centres), ordered=True))
    cells = shapely.segmentize(
        shapely.clip_by_rect(cells, 0, 0, SIDE, SIDE), SIDE / n_areas**0.5 / 6
    )
    births = rng.integers(200, 3000, n_areas)
    rate = np.where(np.hypot(*(centres - SIDE / 2).T) < SIDE / 5, 0.012, 0.004)
    columns = {"births": births, "cases": rng.poisson(births * rate)}
    return geopandas.GeoDataFrame(columns, geometry=cells, crs=32617)


def timed(name, function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    print(f"{name}: {time.process_time() - start:.1f} s of CPU")
    return result


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--areas", type=int, default=100_000)
    areas = disease_map(parser.parse_args().areas)
    with TemporaryDirectory() as folder, chdir(folder):
        disease_map(400).to_file("areas.gpkg")
        timed("compiling, on a small map", main, COMMAND.split())
        timed("finding the neighbours", gs.Graph.from_geometry, areas)
        areas.to_file("areas.gpkg")
        assert timed("the whole command", main, COMMAND.split()) == 0
