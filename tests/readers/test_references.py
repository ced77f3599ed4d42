"""Each format against its own reference reader, on what the usual programs write."""

from pathlib import Path

import igraph
import libpysal
import networkx as nx
import numpy as np
import pytest
import scipy.io
from scipy import sparse

from graph_slope import Graph, read_graph

WEIGHTS = [1e-05, 2.0, 3e20, 0.25, 7.0]
EDGES = [(3, 0), (1, 2), (0, 1), (4, 1), (2, 0)]
EXAMPLES = Path(libpysal.__file__).parent / "examples"


def weighted(graph):
    return dict(zip(map(tuple, graph.edges.tolist()), graph.weights.tolist(), strict=True))


@pytest.mark.filterwarnings("ignore:Infinite value")
@pytest.mark.parametrize("extension", ["graphml", "gml", "net"])
@pytest.mark.parametrize("directed", [False, True])
def test_what_igraph_writes(tmp_path, extension, directed):
    written, path = igraph.Graph(6, EDGES, directed=directed), str(tmp_path / f"a.{extension}")
    written.es["weight"] = WEIGHTS
    written.vs["score"] = [-np.inf, np.inf, np.nan, 1e-7, 0, 1]
    written.write(path)
    reference, graph = igraph.Graph.Read(path), read_graph(path, weight="weight")
    assert graph.n_nodes == reference.vcount() == 6
    assert weighted(graph) == {tuple(sorted(e.tuple)): e["weight"] for e in reference.es}
    assert sorted(graph.weights) == sorted(WEIGHTS)


@pytest.mark.parametrize("format", ["graphml", "gml", "pajek"])
@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_what_networkx_writes(tmp_path, format, kind):
    network, path = kind(), tmp_path / "network"
    ends = np.random.default_rng(0).integers(12, size=(60, 2))
    network.add_weighted_edges_from((f"n {u}", f"n {v}", 0.1**u + v) for u, v in ends.tolist())
    getattr(nx, f"write_{format}")(network, path)
    options = {"weight": "weight", "parallel_edges": "keep"}
    expected = Graph.from_networkx(getattr(nx, f"read_{format}")(path), **options)
    graph = read_graph(path, format=format, **options)
    assert graph.labels == expected.labels
    np.testing.assert_array_equal(graph.edges, expected.edges)
    np.testing.assert_array_equal(graph.weights, expected.weights)


def test_graphml_edges_are_in_networkx_order_whatever_the_files(tmp_path):
    for directed in (False, True):
        ends = np.random.default_rng(1).integers(9, size=(40, 2)).tolist()
        igraph.Graph(9, ends, directed=directed).write(path := str(tmp_path / "a.graphml"))
        expected = Graph.from_networkx(nx.read_graphml(path), parallel_edges="keep")
        np.testing.assert_array_equal(read_graph(path, parallel_edges="keep").edges, expected.edges)


@pytest.mark.parametrize("dtype", ["uint8", "uint32", "uint64", "int64", "float32", "float64"])
@pytest.mark.parametrize("form", [sparse.coo_array, np.array])
def test_what_scipy_writes(tmp_path, dtype, form):
    matrix = np.array([[0, 2, 0], [2, 0, 5], [0, 5, 0]], dtype)
    scipy.io.mmwrite(path := tmp_path / "a.mtx", form(matrix))
    expected = Graph.from_adjacency(scipy.io.mmread(path), weighted=True)
    assert weighted(read_graph(path, weight="weight")) == weighted(expected)


@pytest.mark.filterwarnings("ignore")  # libpysal's, about islands and missing tables
@pytest.mark.parametrize(
    "name",
    [
        "sids2/sids2.gal",
        "us_income/states48.gal",
        "baltim/baltim_k4.gwt",
        "baltim/baltim.tri.k12.kwt",
        "juvenile/juvenile.gwt",
    ],
)
def test_what_geoda_writes(name):
    file = libpysal.io.open(str(EXAMPLES / name))
    neighbours = file.read().neighbors
    file.close()
    pairs = {frozenset(map(str, (u, v))) for u in neighbours for v in neighbours[u] if u != v}
    graph = read_graph(EXAMPLES / name)
    assert {frozenset(graph.labels[end] for end in edge) for edge in graph.edges} == pairs
