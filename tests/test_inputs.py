import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import graph_slope as gs

EDGES = [("c", "a"), ("a", "d"), ("d", "b")]
Y = {"a": 1.0, "b": 9.0, "c": 0.0, "d": 5.0}
A = {"d": 1.0, "c": 2.0, "b": 4.0, "a": 1.0}
# With nλ = 0.4, only the path's two ends move: by 0.4 over their weights.
EXPECTED = {"c": 0.2, "a": 1.0, "d": 5.0, "b": 8.9}


def network():
    graph = nx.MultiDiGraph([*EDGES, ("a", "c")])
    nx.set_node_attributes(graph, Y, "y")
    nx.set_node_attributes(graph, A, "a")
    return graph


@pytest.mark.parametrize(
    ("graph", "y", "a"),
    [
        (network(), Y, A),
        (network(), "y", "a"),
        (network(), pd.Series(Y, dtype="Float64"), pd.Series(A)),
        (pd.DataFrame(EDGES), pd.Series(Y), A),
        (pd.DataFrame(EDGES, columns=["source", "target"]).assign(km=3), Y, A),
        (pd.DataFrame(EDGES, columns=["From", "To"]).assign(km=3).iloc[:, ::-1], Y, A),
        (EDGES, Y, A),
        (np.array(EDGES), Y, A),
        (nx.to_pandas_adjacency(network()).iloc[:, ::-1], Y, A),
    ],
)
def test_values_follow_their_labels(graph, y, a):
    fit = gs.solve(graph, y, 0.1, observation_weights=a)
    assert fit.to_pandas().to_dict() == pytest.approx(EXPECTED)


def test_a_shuffled_index_is_matched_only_to_nodes_that_have_labels():
    y = pd.Series([9, 0, 5, 1], index=[3, 0, 2, 1])
    edges = np.array([(2, 3), (1, 0), (1, 2)])
    matrix = sparse.coo_array(([7, 7, 7], edges.T), shape=(4, 4))
    for graph in (pd.DataFrame(edges), nx.Graph(edges.tolist())):
        np.testing.assert_allclose(gs.solve(graph, y, 0.1).beta, [0.4, 1, 5, 8.6])
    dense = matrix.toarray()
    for graph in (edges, matrix, dense, pd.DataFrame(dense), gs.Graph.from_adjacency(matrix)):
        with pytest.raises(ValueError, match=r"y.to_numpy\(\).*y.sort_index\(\)"):
            gs.solve(graph, y, 0.1)
        for settled in (y.sort_index(), y.to_dict()):
            np.testing.assert_allclose(gs.solve(graph, settled, 0.1).beta, [0.4, 1, 5, 8.6])


def test_an_array_is_refused_only_where_networkx_has_two_orders():
    graph, y = nx.Graph([(0, 2), (2, 1), (1, 3)]), [0, 1, 5, 9]
    with pytest.raises(ValueError, match="that order or the nodes' numbers"):
        gs.solve(graph, y, 0.1)
    for listed in (nx.convert_node_labels_to_integers(graph), nx.path_graph([4, 2, 3, 1])):
        np.testing.assert_allclose(gs.solve(listed, y, 0.1).beta, [0.4, 1, 5, 8.6])
    numbered = gs.solve(gs.Graph.from_networkx(graph), [0, 5, 1, 9], 0.1)
    np.testing.assert_allclose(numbered.beta, [0.4, 5, 1, 8.6])
    np.testing.assert_allclose(gs.solve(nx.grid_2d_graph(1, 4), y, 0.1).beta, [0.4, 1, 5, 8.6])


def test_smoothing_matches_labels_and_weighs_observations():
    smooth = gs.laplacian_smoothing(network(), "y", 0.25, observation_weights="a")
    a, y = np.array([[A[node], Y[node]] for node in "cadb"]).T
    laplacian = gs.Graph.grid((4,)).laplacian.toarray()
    np.testing.assert_allclose(smooth, np.linalg.solve(np.diag(a) + 2 * laplacian, a * y))


def test_frames_keep_their_columns_and_missing_values():
    frame = pd.DataFrame({"full": Y, "gappy": pd.Series(Y | {"b": None}, dtype="Int64")})
    fitted = gs.solve(network(), frame, 0.1).to_pandas()
    assert fitted.loc["b"].to_dict() == pytest.approx({"full": 8.6, "gappy": 4.6})


def test_tuples_are_labels():
    graph = nx.grid_2d_graph(2, 2)
    y = {node: 10 * node[0] + node[1] for node in sorted(graph, reverse=True)}
    assert gs.solve(graph, pd.Series(y), 0).to_pandas().to_dict() == y


def test_edge_weights_by_name_or_by_pair():
    table = pd.DataFrame(EDGES, columns=["u", "v"]).assign(c=[0.5, 0.5, 2])
    pairs = {("b", "d"): 2, ("a", "c"): 0.25, ("c", "a"): 0.75, ("a", "d"): 0.5}
    graph = nx.from_pandas_edgelist(table, "u", "v", "c")
    for source, c in ((table, "c"), (graph, "c"), (graph, pairs), (table, pd.Series(pairs))):
        np.testing.assert_allclose(
            gs.solve(source, Y, 0.1, edge_weights=c).beta, [0.2, 1, 5.6, 8.2]
        )


def test_an_image_brings_its_grid():
    volume = np.random.default_rng(0).random((3, 4, 2))
    flat = gs.solve(gs.Graph.grid(volume.shape), volume.ravel(), 0.01).beta
    np.testing.assert_array_equal(gs.solve(None, volume, 0.01).to_image().ravel(), flat)
    channels = gs.solve(gs.Graph.grid((3, 4)), volume, 0.01).to_image()
    np.testing.assert_array_equal(channels[..., 1], gs.solve(None, volume[..., 1], 0.01).to_image())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"y": {"a": 1, "c": 2, "d": 3}}, "no value for the node 'b'"),
        ({"y": Y | {"e": 1}}, "the id 'e', which the graph lacks"),
        ({"y": pd.Series([1, 2, 3, 4])}, "only one side's ids are text"),
        ({"y": pd.Series([1, 2, 3, 4], list("abca"))}, "2 values for node 'a'"),
        ({"y": Y | {"d": np.inf}}, r"y\['d'\] must be finite"),
        ({"y": pd.Series(Y | {"b": "n/a"})}, r"y\['b'\] must hold real numbers"),
        ({"y": "rate"}, "node 'c' has no attribute 'rate'"),
        ({"observation_weights": A | {"b": -1}}, r"observation_weights\['b'\] is -1"),
        ({"edge_weights": {("a", "c"): 1}}, r"the edge \('a', 'd'\)"),
        ({"edge_weights": pd.Series([1, 2, 3])}, "pairs of nodes"),
        ({"graph": pd.DataFrame(EDGES), "y": [1, 2, 3, 4]}, "must be a Series or dict"),
        ({"graph": pd.DataFrame([*EDGES, ("a", None)])}, "row 3 lacks a node id"),
        ({"graph": pd.DataFrame(EDGES).assign(km=1)}, "two `ends`"),
        ({"graph": None}, "without a graph"),
    ],
)
def test_bad_input_names_its_node(arguments, message):
    with pytest.raises(ValueError, match=message):
        gs.solve(**{"graph": network(), "y": Y, "lambdas": 0.1, **arguments})


def test_pairs_of_labels_give_an_array_no_order():
    with pytest.raises(ValueError, match="y must be a Series or dict"):
        gs.solve(EDGES, [0, 1, 5, 9], 0.1)


def test_a_weight_may_be_missing_only_with_its_value():
    fit = gs.solve(EDGES, Y | {"a": None}, 0.1, observation_weights=A | {"a": None})
    assert fit.to_pandas().to_dict() == pytest.approx(EXPECTED | {"a": 2.6})
    with pytest.raises(ValueError, match=r"observation_weights\['a'\] is nan"):
        gs.solve(EDGES, Y, 0.1, observation_weights=A | {"a": None})


@pytest.mark.parametrize("shape", [5, (2.5, 3), (-2, -3)])
def test_a_grid_needs_its_sides(shape):
    with pytest.raises(ValueError, match="lists its sides"):
        gs.Graph.grid(shape)


def test_a_matrix_with_shuffled_numbers_only_above_is_refused():
    matrix = nx.to_pandas_adjacency(nx.path_graph([3, 1, 2, 0])).reset_index(drop=True)
    with pytest.raises(ValueError, match="in that order or in that of their numbers"):
        gs.Graph.from_adjacency(matrix)
    graph = gs.Graph.from_adjacency(matrix.set_axis(matrix.columns))
    assert (graph.labels, graph.edges.tolist()) == ((3, 1, 2, 0), [[0, 1], [1, 2], [2, 3]])
