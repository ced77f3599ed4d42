import os
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from reproduction.graphs.streets.reading import read_streets

PARIS = Path(__file__).parents[3] / "shared/data/paris/paris.graphml"
POINTS = {"30": (2.0, 60.0), "10": (2.002, 60.0), "20": (2.0, 60.001)}


def write_map(path, arcs, points=POINTS, kind=nx.MultiDiGraph):
    network = kind()
    network.add_nodes_from((node, {"x": str(x), "y": str(y)}) for node, (x, y) in points.items())
    network.add_edges_from(arcs)
    nx.write_graphml(network, path)
    return path


def test_arcs_keep_their_direction_and_repeats_but_not_loops(tmp_path):
    arcs = [("30", "10"), ("30", "10"), ("10", "10"), ("10", "30"), ("20", "30")]
    streets = read_streets(write_map(tmp_path / "map", arcs))
    assert streets.labels == ("30", "10", "20")
    assert streets.arcs.tolist() == [[0, 1], [0, 1], [1, 0], [2, 0]]
    assert streets.description == "supplied map"


def test_undirected_streets_are_two_way(tmp_path):
    streets = read_streets(write_map(tmp_path / "map", [("30", "10")], kind=nx.MultiGraph))
    assert streets.arcs.tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    "points",
    [
        POINTS,
        {"30": (179.999, 60.0), "10": (-179.999, 60.0), "20": (179.999, 60.001)},
        {"30": (5e5, 4e6), "10": (5e5 + 111.2, 4e6), "20": (5e5, 4e6 + 111.2)},
    ],
    ids=["degrees", "date line", "projected"],
)
def test_coordinates_are_metres(tmp_path, points):
    xy = read_streets(write_map(tmp_path / "map", [("30", "10")], points)).coordinates
    np.testing.assert_allclose(xy[1:] - xy[0], [[111.2, 0], [0, 111.2]], atol=0.1)


def test_a_broken_map_names_the_cause(tmp_path):
    path = tmp_path / "map"
    with pytest.raises(ValueError, match="map: the map has no streets"):
        read_streets(write_map(path, []))
    with pytest.raises(ValueError, match="needs the coordinates"):
        read_streets(write_map(path, [("30", "unplaced")]))
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(ValueError, match=r"not valid GraphML: .*line \d+"):
        read_streets(path)
    path.write_bytes(b"")
    with pytest.raises(ValueError, match="is empty"):
        read_streets(path)


def test_reading_does_not_import_osmnx():
    code = "import sys, reproduction.graphs.streets.reading; sys.exit('osmnx' in sys.modules)"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)


@pytest.mark.skipif(not PARIS.exists(), reason="the Paris map is not here")
def test_paris():
    streets = read_streets(PARIS)
    assert (streets.n_nodes, len(streets.arcs)) == (9427, 18130)
    # The geodesic width and height of the bounding box.
    np.testing.assert_allclose(np.ptp(streets.coordinates, axis=0), [13_930, 9_566], rtol=5e-3)
