"""The formats that are not tables."""

import gzip
import os
import re
import subprocess
import sys

import networkx as nx
import pytest
import scipy.io

from graph_slope import read_graph

MATRIX = "%%MatrixMarket matrix "


@pytest.fixture(params=["graphml", "gml", "graphml.gz", "gml.gz"])
def markup(request, tmp_path):
    network = nx.MultiDiGraph()
    for i, node in enumerate(["007", "7", "Sète"]):
        network.add_node(node, x=str(i), y=0.5, name=f"n{i}")
    network.add_weighted_edges_from([("007", "7", 1), ("7", "007", 3), ("7", "7", 0)], "km")
    path = tmp_path / f"graph.{request.param}"
    (nx.write_graphml if "graphml" in request.param else nx.write_gml)(network, path)
    return path


def test_markup_keeps_ids_coordinates_and_isolated_nodes(markup):
    graph = read_graph(markup)
    assert graph.labels == ("007", "7", "Sète")
    assert graph.edges.tolist() == [[0, 1]]
    assert graph.coordinates.tolist() == [[0, 0.5], [1, 0.5], [2, 0.5]]
    assert graph.weights is None


def test_markup_attributes(markup):
    graph = read_graph(markup, label="name", weight="km", parallel_edges="keep")
    assert graph.labels == ("n0", "n1", "n2")
    assert graph.weights.tolist() == [1, 3]
    with pytest.raises(ValueError, match=r"has no attribute 'length', only \['km'\]"):
        read_graph(markup, weight="length")
    with pytest.raises(ValueError, match="has no attribute 'code'"):
        read_graph(markup, label="code")
    with pytest.raises(ValueError, match=r"3 nodes are called '0\.5'"):
        read_graph(markup, label="y")


def test_graphml_default_weights(write):
    text = """<graphml>
      <key id="w" for="edge" attr.name="weight" attr.type="double"><default>2</default></key>
      <graph edgedefault="undirected"><node id="a"/><node id="b"/><node id="c"/>
        <edge source="a" target="b"/><edge source="b" target="c"><data key="w">5</data></edge>
      </graph></graphml>"""
    graph = read_graph(write(text, "graph.xml"), format="graphml", weight="weight")
    assert graph.weights.tolist() == [2, 5]
    assert graph.coordinates is None


def test_graphml_that_networkx_refuses_or_misreads(write):
    text = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
      <key id="w" for="all"><default>2</default></key>
      <graph edgedefault="undirected">
        <key id="b" for="node" attr.name="open" attr.type="boolean"/>
        <edge source="a" target="c" directed="true"/>
        <node id="a"><data key="b"> true </data></node>
        <node id="group"><graph edgedefault="directed">
          <node id="b"/><node id="c"/><edge source="c" target="b"><data key="w">5</data></edge>
        </graph></node>
      </graph></graphml>"""
    graph = read_graph(write(text, "a.graphml"), weight="w")
    assert graph.labels == ("a", "group", "b", "c")
    assert (graph.edges.tolist(), graph.weights.tolist()) == ([[0, 3], [2, 3]], [2, 5])


def test_one_of_several_graphs_must_be_chosen(write):
    graphs = '<graph id="G"><node id="a"/></graph><graph id="H"><node id="b"/></graph>'
    path = write(f"<graphml>{graphs}</graphml>", "a.graphml")
    with pytest.raises(ValueError, match=r"set `graph_id` .*\['G', 'H'\]"):
        read_graph(path)
    assert [read_graph(path, graph_id=name).labels for name in "H1"] == [("b",), ("a",)]


@pytest.mark.parametrize(
    "edges",
    [
        '*Arcs\n1 2 1 c Blue\n*Edges :1 "knows"\n2 3\n',
        "*Edgeslist\n2 1 3\n",
        "*Matrix\n0 1 0\n0 0 1\n0 0 0\n*Partition p\n*Vertices 3\n1\n1\n2\n",
    ],
)
def test_pajek(write, edges):
    vertices = '% note\n*Network n\n*Vertices 3\n1 "New York" 0 1\n3 c 4 5 0.5\n2 "b" 2 3\n'
    graph = read_graph(write(vertices + edges, "a.net"), weight="weight")
    assert (graph.labels, graph.edges.tolist()) == (("New York", "b", "c"), [[0, 1], [1, 2]])
    assert (graph.weights.tolist(), graph.coordinates.ravel().tolist()) == ([1, 1], [*range(6)])


def test_gml_from_other_tools(write):
    text = """\ufeffCreator "a graph editor"\r\ngraph\r\n[
      node [ id 4 label "Sète" graphics [ x 1 y 2 ] ]
      node [ id 9 label "Sète" graphics [ x 3 y 4 ] ]
      edge [ source 4 target 9 ] edge [ source 4 target 9 ] ]"""
    path = write(text, "graph.GML")
    with pytest.raises(ValueError, match="2 nodes are called 'Sète': set `label` to 'id'"):
        read_graph(path)
    graph = read_graph(path, label="id", parallel_edges="keep")
    assert (graph.labels, graph.n_edges) == (("4", "9"), 2)
    assert graph.coordinates.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    "text",
    [
        "coordinate real symmetric\n% note\n4 4 4\n1 1 -9\n2 1 0.5\n3 2 2\n4 1 0\n",
        "coordinate real general\n4 4 2\n1 2 0.5\n3 2 2",
        "array real symmetric\n4 4\n0\n0.5\n0\n0\n0\n2\n0\n0\n0\n0\n",
    ],
    ids=["symmetric", "general", "dense"],
)
def test_matrix_market(write, text):
    graph = read_graph(write(MATRIX + text, "a.mtx"), weight="weight", parallel_edges="keep")
    assert graph.labels == ("1", "2", "3", "4")
    assert graph.edges.tolist() == [[0, 1], [1, 2]]
    assert graph.weights.tolist() == [0.5, 2]


def test_what_scipy_writes(tmp_path):
    karate = nx.karate_club_graph()
    with gzip.open(tmp_path / "a.mtx.gz", "wb") as file:
        scipy.io.mmwrite(file, nx.to_scipy_sparse_array(karate))
    edges = read_graph(tmp_path / "a.mtx.gz").edges.tolist()
    assert sorted(edges) == sorted(map(list, karate.edges))


@pytest.mark.parametrize("header", ["4", "0 4 layer FIPS"])
@pytest.mark.parametrize("island", ["9 0\n\n", "9 0\n"])
def test_gal(write, header, island):
    path = write(f"{header}\n007 1\n7\n{island}7 2\n007 8\n8 1\n7\n", "a.gal")
    graph = read_graph(path, parallel_edges="keep")
    assert graph.labels == ("007", "9", "7", "8")
    assert graph.edges.tolist() == [[0, 2], [2, 3]]


@pytest.mark.parametrize(
    ("extension", "text", "cause"),
    [
        ("graphml", "<graphml>\n<graph>", "not valid GraphML: no element found: line 2"),
        ("graphml", "<html/>", "not valid GraphML"),
        ("graphml", "<graphml><graph/></graphml>", "at least one node"),
        ("graphml", '<graphml><graph><edge source="a" target="a"/></graph></graphml>', "declared"),
        ("graphml", '<graphml><graph><node id="a"/><node id="a"/></graph></graphml>', "twice"),
        ("graphml", "<graphml><graph><hyperedge/></graph></graphml>", "<hyperedge>"),
        ("net", "1 2\n", "line 1 should start a Pajek section"),
        ("net", "*Vertices 2\n*Edges\n1 3\n", "line 3: '3' is not among the vertices 1 to 2"),
        ("net", f"*Vertices {10**9}\n", "over the limit"),
        ("gwt", "1 2 0.5\n2 1 0.5\n", "line 1 should be a GWT header"),
        ("gwt", "0 2 layer id\n1 2 1\n2 3 1\n", "says 2 nodes, but 3 are listed"),
        ("mtx", MATRIX + "coordinate pattern general\n1 2\n", "the size line"),
        ("mtx", MATRIX + "coordinate real general\n1 2 0.5\n", "the size line"),
        ("gml", "graph [ node [ id 1 ]", "not valid GML: expected ']', found EOF"),
        ("gml", "graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", "undefined target 2"),
        ("gml", "graph 3", "not valid GML"),
        ("mtx", "1 2\n", "Not a Matrix Market file"),
        ("mtx", MATRIX + "coordinate pattern general\n2 3 1\n1 2\n", "square, not 2 × 3"),
        ("mtx", MATRIX + "coordinate pattern general\n2 2 2\n1 2\n", "Truncated"),
        ("mtx", MATRIX + "coordinate pattern general\n2 2 1\n1 3\n", "Line 3"),
        ("mtx", MATRIX + f"coordinate pattern general\n{10**9} {10**9} 0\n", "over the limit"),
        ("mtx", MATRIX + f"coordinate pattern general\n2 2 {10**12}\n", "too short"),
        ("mtx", MATRIX + "coordinate real general\n2 2 1\n1 2 1,5\n", "line 3 has ','"),
        ("mtx", MATRIX + "coordinate real general\n2 2 1\n1 2 1\0\n", r"line 3 has '\x00'"),
        ("gal", "a b\n", "line 1 should be a GAL header"),
        ("gal", "2\na 1 1\n", "line 2 should hold an id"),
        ("gal", "2\na 2\nb\nb 1\na\n", "line 2: 'a' has 2 neighbours, but 1 follow"),
        ("gal", "2\na 0\na 0\n", "line 3: node 'a' is listed twice"),
        ("gal", "3\na 1\nb\nb 1\na\n", "says 3 nodes, but 2 are listed"),
        ("gal", "1\na 1\nb\n", "line 3: the neighbour 'b' is not a listed node"),
    ],
)
def test_a_bad_file_names_the_cause(write, extension, text, cause):
    with pytest.raises(ValueError, match=rf"a\.{extension}: .*{re.escape(cause)}"):
        read_graph(write(text, f"a.{extension}"))


def test_weights_that_a_format_lacks_are_refused(write):
    with pytest.raises(ValueError, match="`weight` does not apply to the format 'gal'"):
        read_graph(write("1\na 0\n", "a.gal"), weight="weight")
    path = write(MATRIX + "coordinate pattern general\n2 2 1\n1 2\n", "a.mtx")
    with pytest.raises(ValueError, match="a pattern matrix has no edge weights"):
        read_graph(path, weight="weight")


def test_an_edge_list_needs_no_heavy_import(write):
    code = (
        "import sys, graph_slope; graph_slope.read_graph(sys.argv[1]);"
        "sys.exit(sorted({'networkx', 'numba', 'pandas'} & set(sys.modules)) or 0)"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", code, write("1,2\n")], env=environment, check=True)
