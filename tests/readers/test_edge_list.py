import bz2
import gzip
import lzma
import re

import networkx as nx
import pandas as pd
import pytest

from graph_slope import read_graph
from graph_slope.readers import source


def pairs(graph):
    return [f"{graph.labels[u]}-{graph.labels[v]}" for u, v in graph.edges]


SPELLINGS = {
    "header": "source,target\n1,2\n2,30\n",
    "no header": "1,2\n2,30",
    "unusual header": "left,right\n1,2\n2,30\n",
    "ends last": "id,length,From Node,TO_NODE\n7,0.5,1,2\n8,0.5,2,30\n",
    "numbered ends": "node1,node2\n1,2\n2,30\n",
    "pandas index": ",left,right\n0,1,2\n1,2,30\n",
    "tabs": "1\t2\n2\t30\n",
    "aligned": "  1    2 \n  2 \t30\n",
    "bars": "1|2\n2|30\n",
    "snap": "# A graph; or so\n# FromNodeId\tToNodeId\n1\t2\n2\t30\n",
    "commented names": "# year, source, target\n2019 1 2\n2020 2 30\n",
    "commented-out edge": "#7,2\n1,2\n2,30\n",
    "a long cell": f'u,v,shape\n1,2,"{"0 1, " * 30_000}"\n2,30,\n',
    "a quoted line with #": 'u,v,note\n1,2,"see\n# of lanes"\n# a "note\n2,30,"x\n#y,z,w\n"\n',
    "konect": "% sym\n1 2 1 1088\n2 30 1 1089\n",
    "trailing comments": "1 2 # first, of all\n2 30\n",
    "networkx": "1 2 {}\n2 30 {'weight': 2, 'kind': 'a b'}\n",
    "decimal commas beside blanks": "1 2 0,5\n2 30 1,5\n",
    "excel": "\ufeffSource;Target;\r\n1;2;\r\n;;\r\n2;30;\r\n",
    "old mac": "1,2\r2,30\r",
    "quoted": '"from", "to"\n"1", "2"\n"2", "30"\n',
    "title": "Our roads\n\nleft, right\n1, 2\n2, 30\n",
    "title with a comma": "Roads, final\n\nfrom;to;km\n1;2;0,5\n2;30;1,5\n",
    "padded title": "Our roads,\nleft,right\n1,2\n2,30\n",
    "export details": "Exported,today\nBy,me\n\nsource,target\n1,2\n2,30\n",
    "loops and repeats": "1,2\n2,2\n2,1\n2,30\n",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_is_the_same_graph(write, text):
    graph = read_graph(write(text))
    assert pairs(graph) == ["1-2", "2-30"]
    assert graph.labels == ("1", "2", "30")
    assert graph.weights is None


@pytest.mark.parametrize(("codec", "suffix"), [(gzip, "GZ"), (bz2, "bz2"), (lzma, "xz")])
def test_compressed_files(write, codec, suffix):
    assert pairs(read_graph(write(codec.compress(b"1 2\n"), f"edges.txt.{suffix}"))) == ["1-2"]
    gal = codec.compress(b"2\na 1\nb\nb 1\na\n")
    assert pairs(read_graph(write(gal, f"graph.gal.{suffix}"))) == ["a-b"]
    for broken in (gal[:-6], b"1 2\n"):
        with pytest.raises(ValueError, match=f"not a complete .{suffix.lower()} file"):
            read_graph(write(broken, f"edges.{suffix}"))


def test_ids_stay_text(write):
    graph = read_graph(write('from,to\n007,7\nNA,"New York, NY"\n"#1",7\n'))
    assert graph.labels == ("007", "7", "NA", "New York, NY", "#1")
    assert read_graph(write("007,7\n")).labels == ("007", "7")


def test_a_row_may_start_like_a_comment(write):
    assert pairs(read_graph(write("#red,ann\nbob,#red\n#red,cy\n"))) == [
        "#red-ann",
        "#red-bob",
        "#red-cy",
    ]


@pytest.mark.parametrize(
    "text", ["u,v\n1,2\n3,\n", "3,\n1,2\n", "u,v\n1,2.0\n3,\n", "u,v,w\n1,2,5\n3,NA,NA\n"]
)
def test_an_island_has_no_neighbour(write, text):
    graph = read_graph(write(text), weight="w" if "w" in text else None)
    assert (graph.labels, pairs(graph)) == (("1", "2", "3"), ["1-2"])


@pytest.mark.parametrize(
    ("first", "rows"),
    [
        ("5 4", "0 1\n1 2\n2 3\n3 4\n"),
        ("5 4", "1 2\n1 3\n1 4\n1 5\n"),
        ("5 4", "a b\na c\na d\na e\n"),
        ("4 5", "0 1\n1 2\n2 3\n3 4\n"),
        ("4 5", "1 2\n2 3\n3 4\n3 5\n"),
        ("4 5", "a b\na c\na d\na e\n"),
        ("4 9", "1 2\n2 3\n3 4\n7 8\n"),
        ("0 1", "10 20\n10 30\n10 40\n10 50\n"),
    ],
)
def test_counts_and_column_numbers_are_not_taken_for_an_edge(write, first, rows):
    path = write(f"{first}\n{rows}")
    with pytest.raises(ValueError, match="may be a header or data: set `header`"):
        read_graph(path)
    assert [read_graph(path, header=header).n_edges for header in (True, False)] == [4, 5]


@pytest.mark.parametrize("n", [3, 4, 7])
@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize(("named", "entry"), [(False, 1), (True, 1), (False, 0.5), (True, 7)])
def test_a_matrix_is_not_taken_for_edges(write, n, index, header, named, entry):
    names = [f"n{i}" if named else i for i in range(n)]
    frame = pd.DataFrame(entry * nx.to_numpy_array(nx.path_graph(n), dtype=int), names, names)
    path = write(frame.to_csv(index=index, header=header))
    with pytest.raises(ValueError, match=r"matrix or a list of edges: set `format`.* or `ends`"):
        read_graph(path, header=True if header and not (named or index) else None)
    graph = read_graph(path, format="matrix", weight="weight")
    assert graph.labels == tuple(map(str, names if index or header else range(1, n + 1)))
    assert graph.edges.tolist() == [[i, i + 1] for i in range(n - 1)]
    assert graph.weights.tolist() == [entry] * (n - 1)


def test_a_matrixs_columns_follow_their_ids_and_ends_make_it_edges(write):
    assert pairs(read_graph(write("id;c;b;a\na;;1;\nb;;;\nc;;;\n"), format="matrix")) == ["a-b"]
    assert pairs(read_graph(write("0,1,0\n1,0,1\n0,1,0\n"), ends=("1", "2"))) == ["0-1"]


def test_the_ids_can_tell_whether_0_1_is_an_edge(write):
    assert pairs(read_graph(write(pd.DataFrame([["a", "b"]]).to_csv(index=False)))) == ["a-b"]
    assert read_graph(write("0,1\n2,3\n")).n_edges == 2
    path = write("0,1\n1,2\n2,3\n")
    assert read_graph(path).n_edges == 3
    assert read_graph(path, known_ids={"1", "2", "3"}).n_edges == 2


def test_accents_have_one_spelling(write):
    assert read_graph(write("from,to\nCe\u0301,x\nC\u00e9,y\n")).labels == ("C\u00e9", "x", "y")


def test_numbered_nodes_are_in_numeric_order(write):
    assert read_graph(write("10 2\n0 1\n")).labels == ("0", "1", "2", "10")


def test_parallel_edges_can_be_kept(write):
    assert pairs(read_graph(write("1,2\n2,1\n"), parallel_edges="keep")) == ["1-2", "1-2"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("1 2 0.5\n2 2 0\n2 3 4\n", {"weight": "weight"}),
        ("1;2;0,5\n2;3;4\n", {"weight": "3"}),
        ("# source, target, year, weight\n1,2,2019,0.5\n2,3,2020,4\n", {"weight": "weight"}),
        ("# source, target, year, weight\n1 2 2019 0.5\n2 3 2020 4\n", {"weight": "weight"}),
        ("#node1\tnode2\tscore\n1\t2\t0.5\n2\t3\t4\n", {"weight": "score"}),
        ("#node1\tnode2\tscore\n1\t2\t0.5\n2\t3\t4\n", {"weight": "score", "header": True}),
        ("# Columns: u v year weight\n1 2 2019 0.5\n2 3 2020 4\n", {"weight": "weight"}),
        ("% sym posweighted\n1 2 0.5 2019\n2 3 4 2020\n", {"weight": "weight"}),
        ("# u v w\n1 2 0.5\n2 3 4\n", {"weight": "weight"}),
        ("# weight is third\n1 2 0.5\n2 3 4\n", {"weight": "weight", "header": False}),
        ("Length,p,q\n0.5,1,2\n4,2,3\n", {"weight": "length"}),
        ("id,p,q,km\n7,1,2,0.5\n8,2,3,4\n", {"weight": "km", "ends": ("p", "q")}),
    ],
)
def test_weights(write, text, options):
    graph = read_graph(write(text), **options)
    assert pairs(graph) == ["1-2", "2-3"]
    assert graph.weights.tolist() == [0.5, 4]


@pytest.mark.parametrize(
    ("text", "n_edges"),
    [
        ("Ann,Bob\nBob,Cy\n", 2),
        ("a,b\nc,d\n", 2),
        ("n1,n2\nn3,n4\n", 2),
        ("hub,1\n2,3\n", 2),
        ("Ann,Bob,1\nCy,Di,2\n", 2),
        ("source,target\nAnn,Bob\n", 1),
        ("u,v\nAnn,Bob\n", 1),
        ("New York,Los Angeles\nNew York,San Diego\n", 2),
    ],
)
def test_the_cells_tell_a_header_from_an_edge(write, text, n_edges):
    assert read_graph(write(text)).n_edges == n_edges


@pytest.mark.parametrize("first", ["Ann,Bob", "parent,child", "u,v", "node1,node2"])
def test_a_first_row_that_could_be_either_must_be_settled(write, first):
    path = write(f"{first}\nc,node3\n")
    with pytest.raises(ValueError, match=r"line 1.* may be a header or data: set `header`"):
        read_graph(path)
    assert read_graph(path, header=True).n_edges == 1
    assert read_graph(path, header=False).n_edges == 2
    assert read_graph(path, known_ids={"c", "node3"}).n_edges == 1
    assert read_graph(path, known_ids=pd.Index(["c", first.split(",")[1]])).n_edges == 2


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "the file is empty"),
        ("# nothing\n,,\n", {}, "only comments"),
        ("source,target\n", {}, "no rows under the header"),
        ("1\n2\n", {}, "at least two columns"),
        ("1,2\n\n# note\n3\n4,5\n", {}, "line 4 has 1 cell"),
        ("1 2\n2 3 4\n3 4 5\n", {}, "line 1 has 2 cells"),
        ('from,to\n"a\nb",c\nc,\n', {}, "line 4 has no id in column 'to'"),
        ('1,2\n"2,3\n3,4\n', {}, "line 2 has a misplaced quotation mark"),
        ("from,to\n#rstats,#python\na,b\n", {}, "line 2 may be a comment or a row"),
        ("from,to\n1,2\nfrom,to\n2,3\n", {}, "line 3 looks like a second header"),
        ("from,to\n-,-\n1,2\n", {}, "line 2 looks like a second header"),
        ("#red,ann\nann,bob\nbob,cy\n", {}, "line 1 may be a comment or a row"),
        ("# weight is third\n1 2 5\n2 3 4\n", {"weight": "weight"}, "set `ends`"),
        ("# u v year weight (km)\n1 2 2019 5\n", {"weight": "weight"}, "or where line 1 says"),
        ("3 2\n0 1\n1 0\n1 2\n2 1\n", {}, "may be a header or data"),
        ("0,1,1\n1,0,1\n", {"format": "matrix", "header": True}, "must be square, not 1 × 3"),
        (",a,b\na,0,1\nc,1,0\n", {"format": "matrix"}, "'c' names a row, but no column"),
        ("*Vertices 2\n*Edges\n1 2\n", {}, "Pajek"),
        ("u,v,km\na,b,2\nTotal,,2\n", {}, "line 3 has no id"),
        ("1,2\n2,NA\n", {}, "line 2: 'NA' is a missing id"),
        ("1,2.0\n2,3.0\n", {}, "line 1: '2.0' and '2' would be two nodes"),
        ("100000,2\n2,1e+05\n", {}, "line 2: '1e+05' and '100000' would be two nodes"),
        ("a likes b\nb likes c\n", {}, "set `ends`"),
        ("0,a,b\n1,b,c\n", {}, "set `ends`"),
        ("0,1,2\n0,5,0.5\n1,5,1.5\n", {}, "may be a header or data"),
        ("FALSE,TRUE,TRUE\nTRUE,FALSE,TRUE\nTRUE,TRUE,FALSE\n", {}, "may be an adjacency matrix"),
        ("road,head,foot\n7,1,2\n", {}, "set `ends`"),
        ("0,1,0,0,1\n1,0,1,0,0\n", {}, "set `ends`"),
        ("from,to\n1,2\n", {"weight": "km"}, "no column 'km', only 'from', 'to'"),
        ("1,2\n", {"ends": ("1", "1")}, "different columns"),
        ("1,2,-1\n", {"weight": "3"}, "edge ('1', '2') needs a positive weight, not -1"),
        ("1,2,1\n2,3,\n", {"weight": "3"}, "edge ('2', '3') needs a positive weight, not nan"),
        ("1,2\n", {"label": "name"}, "`label` does not apply"),
        ('<?xml version="1.0"?>\n<gexf a="b">', {}, "XML, HTML or JSON"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 1", {}, "Matrix Market"),
        (b"from,to\nS\xe8te,Agde\n", {}, "line 2 is not utf-8 text"),
    ],
)
def test_a_bad_file_names_the_cause(write, content, options, cause):
    with pytest.raises(ValueError, match=r"table\.csv: .*" + re.escape(cause)):
        read_graph(write(content), **options)


@pytest.mark.parametrize(
    "option",
    [{"format": "dot"}, {"separator": "ab"}, {"decimal": ";"}, {"encoding": "?"}, {"ends": "uv"}],
)
def test_a_bad_option_is_named(write, option):
    with pytest.raises(ValueError, match=f"`{next(iter(option))}`"):
        read_graph(write("1,2\n"), **option)


def test_other_encodings_and_separators_can_be_named(write):
    path = write("from:to\nSète:Agde\n".encode("utf-16"))
    assert pairs(read_graph(path, encoding="utf-16", separator=":")) == ["Sète-Agde"]


@pytest.mark.parametrize(("name", "kind"), [("edges.xlsx", "xlsx"), ("edges.tar.gz", "tar")])
def test_a_binary_format_is_named(write, name, kind):
    with pytest.raises(ValueError, match=f"a .{kind} file is not text"):
        read_graph(write(gzip.compress(b"1 2\n"), name))


@pytest.mark.parametrize("name", ["areas.dbf", "areas.fgb", "areas.geojson.gz"])
def test_a_map_in_another_form_is_not_taken_for_text(write, name):
    with pytest.raises(ValueError, match=r"given as an uncompressed \.shp"):
        read_graph(write(b"\x03\xff", name))


def test_the_size_limit_applies_once_unzipped(write, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match=r"over the limit of 0\.001 MB"):
        read_graph(write(gzip.compress(b"1 2\n" * 251), "edges.gz"))


def test_what_networkx_writes(tmp_path):
    karate = nx.karate_club_graph()
    nx.write_edgelist(karate, tmp_path / "karate")
    assert read_graph(tmp_path / "karate").edges.tolist() == list(map(list, karate.edges))
