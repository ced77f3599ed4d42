"""Published data, which is not ours to redistribute, against the sizes that its sources state."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from graph_slope import read_graph, read_signal

DATA = Path(__file__).parents[3] / "shared/data"
pytestmark = pytest.mark.skipif(not DATA.exists(), reason="the real data sets are not here")


@pytest.mark.parametrize(
    ("name", "n_nodes", "n_edges", "n_with_parallel"),
    [
        ("paris/paris.graphml", 9427, 14711, 18130),
        ("paris/edges.csv", 9427, 14711, 18130),
        ("molene/edges_knn4.csv", 32, 82, 82),
        ("nc_sids/sids2.gal", 100, 231, 231),
        ("email_eu_core/email-Eu-core.txt", 1005, 16064, 25571 - 642),
        ("luxembourg/road-luxembourg-osm.mtx", 114599, 119666, 119666),
        ("osm_small/nyc_graph.graphml", 46, 73, 73),
    ],
)
def test_graphs(name, n_nodes, n_edges, n_with_parallel):
    graph = read_graph(DATA / name)
    assert (graph.n_nodes, graph.n_edges) == (n_nodes, n_edges)
    assert read_graph(DATA / name, parallel_edges="keep").n_edges == n_with_parallel


@pytest.mark.parametrize(
    ("graph", "signal", "value", "shape"),
    [
        ("molene/edges_knn4.csv", "stations.csv", None, (32,)),
        ("molene/edges_knn4.csv", "temperature_hourly_K.csv", "*", (32, 744)),
        ("nc_sids/sids2.gal", "sids2.csv", "sidr74", (100,)),
        ("email_eu_core/email-Eu-core.txt", "email-Eu-core-department-labels.txt", None, (1005,)),
    ],
)
def test_signals_have_their_graphs_ids(graph, signal, value, shape):
    values = read_signal((DATA / graph).with_name(signal), value=value).values
    assert values.shape == shape
    assert set(values.index) == set(read_graph(DATA / graph).labels)


def test_coordinates_follow_their_nodes():
    graph = read_graph(DATA / "paris/paris.graphml")
    nodes = pd.read_csv(DATA / "paris/nodes.csv", dtype={"id": str}).set_index("id")
    np.testing.assert_allclose(graph.coordinates, nodes.loc[list(graph.labels)], rtol=1e-12)
