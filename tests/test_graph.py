import io
import pickle
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import graph_slope as gs

EDGES = [(2, 1), (0, 0), (0, 1), (1, 2)]


def test_loops_are_dropped_and_repeats_merge_unless_kept():
    merged = gs.Graph.from_edges(EDGES, 4, weights=[1, 0, 5, 3])
    assert (merged.edges.tolist(), merged.weights.tolist()) == ([[1, 2], [0, 1]], [2, 5])
    assert merged.components().tolist() == [0, 0, 0, 1]
    kept = gs.Graph.from_edges(EDGES, parallel_edges="keep")
    assert kept.incidence.toarray().tolist() == [[0, 1, -1], [1, -1, 0], [0, 1, -1]]


def test_a_graph_cannot_be_changed_even_after_pickling():
    edges = np.array([[0, 1]])
    graph = gs.Graph.from_edges(edges)
    edges[0, 1] = 0
    for copy in (graph, pickle.loads(pickle.dumps(graph))):
        assert copy.edges.tolist() == [[0, 1]]
        with pytest.raises(ValueError, match="read-only"):
            copy.edges[0, 0] = 1


def test_a_graph_shares_nothing_with_its_caller():
    edges, labels, weights, points = np.array([[0, 1]]), ["a", "b"], np.ones(1), np.eye(2)
    graph = gs.Graph(edges[:], labels, weights, points)
    edges[0, 1], weights[0], points[0, 0], graph.ends[1][0] = 7, -1, np.nan, 7
    labels.pop()
    assert (graph.edges.tolist(), graph.labels, graph.ends[1][0]) == ([[0, 1]], ("a", "b"), 1)
    assert (graph.weights[0], graph.coordinates[0, 0]) == (1, 1)
    with pytest.raises(ValueError, match="WRITEABLE"):
        graph.edges.flags.writeable = True


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"edges": np.array([[0, 5]])}, "nodes are 0 to 2"),
        ({"edges": np.array([[-1, 1]])}, "nodes are 0 to 2"),
        ({"edges": np.array([[1, 1]])}, "must be the smaller"),
        ({"edges": np.array([[2, 1]])}, "must be the smaller"),
        ({"edges": np.array([[0, 1], [0, 2]])}, r"not those of a \(3,\) grid"),
        ({"labels": range(2)}, "nodes are 0 to 1"),
        ({"labels": "aab"}, "distinct labels"),
        ({"weights": np.ones(3)}, "one value per edge"),
        ({"weights": np.array([1, np.nan])}, "finite"),
        ({"coordinates": np.ones((2, 2))}, r"shape \(3, 2\)"),
        ({"shape": (2, 2)}, "grid"),
    ],
)
def test_no_route_leads_to_an_invalid_graph(change, message):
    graph = gs.Graph.grid((3,))
    with pytest.raises(ValueError, match=message):
        replace(graph, **change)
    vars(graph).update(change)
    with pytest.raises(ValueError, match=message):
        pickle.loads(pickle.dumps(graph))


@pytest.mark.parametrize("types", [("uint64", "int64"), ("UInt64", "Int64"), ("Int64", "Int64")])
def test_long_ids_are_never_rounded(types):
    a, b, c = (10**17 + i for i in range(3))
    frame = pd.DataFrame({"u": [a, b], "v": [b, c]}).astype(dict(zip("uv", types, strict=True)))
    assert gs.Graph.from_frame(frame).labels == (a, b, c)
    with pytest.raises(ValueError, match="'v' are too long for float64"):
        gs.Graph.from_frame(frame.astype({"v": float}))


def test_a_matrix_keeps_the_labels_that_read_csv_gives_it():
    text = "id,030,010,020\n010,0,0,1\n020,1,1,0\n030,0,0,1\n"
    matrix = pd.read_csv(io.StringIO(text), index_col=0)
    for graph in (gs.Graph.from_adjacency(matrix), gs.solve(matrix, [0, 1, 2], 0).graph):
        assert (graph.labels, graph.edges.tolist()) == ((10, 20, 30), [[0, 1], [1, 2]])
    assert gs.Graph.from_adjacency(pd.DataFrame(np.eye(2), columns=["a", "b"])).labels == ("a", "b")
    with pytest.raises(ValueError, match="name different nodes"):
        gs.Graph.from_adjacency(matrix.add_prefix("X"))


def test_networkx_nodes_keep_their_order_unless_they_are_positions():
    assert gs.Graph.from_networkx(nx.Graph([(2, 0), (0, 1)])).edges.tolist() == [[0, 2], [0, 1]]
    named = gs.Graph.from_networkx(nx.MultiDiGraph([("z", "a"), ("a", "z"), ("a", (1, 2))]))
    assert (named.labels, named.edges.tolist()) == (("z", "a", (1, 2)), [[0, 1], [1, 2]])


def test_adjacency_in_either_triangle_ignoring_stored_zeros():
    matrix = sparse.coo_array(([2.0, 0.0, 3.0], ([1, 0, 1], [0, 2, 2])), shape=(3, 3))
    for form in (matrix, matrix.T, (matrix + matrix.T).toarray()):
        graph = gs.Graph.from_adjacency(form, weighted=True)
        assert (graph.edges.tolist(), graph.weights.tolist()) == ([[0, 1], [1, 2]], [2, 3])


@pytest.mark.parametrize("shape", [(1,), (5,), (1, 4), (3, 4), (2, 3, 4)])
def test_grid_is_networkx_grid_in_ravel_order(shape):
    expected = nx.convert_node_labels_to_integers(nx.grid_graph(shape[::-1]), ordering="sorted")
    assert gs.Graph.grid(shape).edges.tolist() == sorted(map(sorted, expected.edges))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: gs.Graph.from_edges([(0, 3)], 3), r"edge 0 is \[0, 3\]"),
        (lambda: gs.Graph.from_edges([(0, 1), (-1, 1)]), "edge 1"),
        (lambda: gs.Graph.from_edges([(0, 1.5)]), "integer"),
        (lambda: gs.Graph.from_edges([(0, 1, 2)]), r"shape \(p, 2\)"),
        (lambda: gs.Graph.from_edges([(0, 12179625841)]), "the limit"),
        (lambda: gs.Graph.from_edges([(0, 1)], labels="aa"), "distinct labels"),
        (lambda: gs.Graph.from_edges([(0, 1)], weights=[0]), r"weights\[0\] is 0"),
        (lambda: gs.Graph.from_edges([]), "at least one node"),
        (lambda: gs.Graph.grid((10**5, 10**5)), "the limit"),
        (lambda: gs.Graph.from_adjacency(np.ones((2, 3))), "square"),
        (lambda: gs.Graph.from_networkx(nx.path_graph(2), weight="km"), "no attribute 'km'"),
    ],
)
def test_bad_graphs_are_named(build, message):
    with pytest.raises(ValueError, match=message):
        build()
