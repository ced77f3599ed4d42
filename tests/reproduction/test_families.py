import networkx as nx
import numpy as np
import pytest

from reproduction.graphs.families import FAMILIES, caveman, grid, minnesota
from reproduction.graphs.network import Network


@pytest.mark.parametrize(
    ("family", "options", "expected"),
    [
        ("path", {"nodes": 7}, nx.path_graph(7)),
        ("ring", {"nodes": 7}, nx.cycle_graph(7)),
        ("complete", {"nodes": 6}, nx.complete_graph(6)),
        ("star", {"nodes": 6}, nx.star_graph(5)),
        ("grid", {"shape": [3, 5]}, nx.grid_graph([3, 5])),
        ("grid", {"shape": [2, 3, 4]}, nx.grid_graph([2, 3, 4])),
        ("hypercube", {"dimension": 6}, nx.hypercube_graph(6)),
    ],
)
def test_families_match_networkx_and_draw_their_nodes_apart(family, options, expected):
    graph = FAMILIES[family](**options).graph
    assert graph.n_edges == expected.number_of_edges()
    assert nx.is_isomorphic(nx.Graph(graph.edges.tolist()), expected)
    assert len(np.unique(graph.coordinates.round(9), axis=0)) == graph.n_nodes


def test_the_caveman_graph_is_the_papers():
    network = caveman(4, 10, 0.1, seed=4)
    assert (network.graph.n_nodes, network.graph.n_edges) == (40, 180)
    rho = np.linalg.norm(np.linalg.pinv(network.graph.incidence.toarray()), axis=0).max()
    assert rho == pytest.approx(0.617239640805), "networkx has changed relaxed_caveman_graph"


def test_minnesota_is_connected_and_measured_in_metres():
    graph = minnesota().graph
    assert (graph.n_nodes, graph.n_edges, graph.n_components) == (2642, 3304, 1)
    assert np.ptp(graph.coordinates, axis=0) == pytest.approx([570e3, 610e3], rel=0.05)


def test_a_saved_network_comes_back_the_same(tmp_path):
    network = grid([3, 4])
    network.save(tmp_path / "grid.npz")
    loaded = Network.load(tmp_path / "grid.npz")
    assert (loaded.caption, loaded.shape) == ("3×4 grid, n = 12, p = 17", (3, 4))
    assert loaded.checksum == network.checksum != grid([4, 3]).checksum
    np.testing.assert_array_equal(loaded.graph.coordinates, network.graph.coordinates)
