"""Maps that are a graph and its data at once."""

import networkx as nx
import numpy as np
import osmnx as ox
import pandas as pd
import pytest

import graph_slope as gs


@pytest.fixture
def town():
    """Two-way streets on a lattice, whose two directions have one count of accidents."""
    town, rng = nx.MultiDiGraph(crs="EPSG:4326"), np.random.default_rng(0)
    lattice = nx.relabel_nodes(nx.grid_2d_graph(5, 5), lambda node: 100 + 10 * node[0] + node[1])
    for node in lattice:
        town.add_node(node, x=2 + node // 10 / 1000, y=48 + node % 10 / 1000)
    for osmid, (u, v) in enumerate(lattice.edges):
        accidents = rng.poisson(2 if u < 120 else 9)
        town.add_edges_from([(u, v), (v, u)], accidents=accidents, osmid=osmid, length=100.0)
    return town


def test_columns_series_arrays_and_files_give_one_fit(counties, shipped):
    graph, y, a = gs.Graph.from_geometry(counties), counties["SIDR74"], counties["BIR74"]
    expected = gs.solve(graph, y, 5.0, observation_weights=a).beta
    named = counties.set_index("NAME")
    for source, values in [
        (named, "SIDR74"),
        (named, named["SIDR74"].sort_values()),
        (named, y.to_numpy()),
        (shipped / "sids2/sids2.shp", "SIDR74"),
    ]:
        fit = gs.solve(source, values, 5.0, observation_weights="BIR74")
        np.testing.assert_allclose(fit.beta, expected)
    assert list(gs.solve(named, ["SIDR74", "SIDR79"], 0.01).to_pandas()) == ["SIDR74", "SIDR79"]
    with pytest.raises(ValueError, match="y is 'rate', but the columns are"):
        gs.solve(named, "rate", 1.0)


def test_polygons_are_nodes_whatever_their_columns_are_called(squares):
    assert gs.solve(squares.assign(i=0, j=1), squares["value"], 0.1).graph.n_edges == 110


def test_a_frame_of_coordinates_is_not_taken_for_edges():
    points = np.random.default_rng(0).random((20, 2))
    table = pd.DataFrame(points, columns=["x", "y"]).assign(height=np.arange(20))
    expected = gs.Graph.from_points(points).edges
    np.testing.assert_array_equal(gs.solve(table, "height", 0.1).graph.edges, expected)
    np.testing.assert_array_equal(
        gs.solve(table[["x", "y"]], table["height"], 1).graph.edges, expected
    )
    for doubtful in (pd.DataFrame(points), (20 * table[["x", "y"]]).astype(int)):
        with pytest.raises(ValueError, match=r"from_points.*from_frame"):
            gs.solve(doubtful, np.arange(20), 0.1)


def test_a_two_way_street_counts_once_however_its_value_is_given(town):
    edges = ox.graph_to_gdfs(town, nodes=False)
    once = edges.query("u < v")["accidents"]
    line_graph = nx.line_graph(nx.Graph(town))
    values = {street: once[(*sorted(street), 0)] for street in line_graph}
    # λ is per node, so twice the nodes take half the weight.
    fit = gs.solve(line_graph, values, 0.01).to_pandas()
    expected = {frozenset(street): value for street, value in fit.items()}
    assert 2 < len(set(expected.values())) < 30
    for source, y, weight in [
        (town, "accidents", 0.005),
        (town, nx.get_edge_attributes(town, "accidents"), 0.005),
        (town, once, 0.01),
        (town, once.droplevel("key"), 0.01),
        (ox.convert.to_undirected(town), once, 0.01),
        (edges, "accidents", 0.005),
        (edges, edges["accidents"].to_numpy(), 0.005),
        (edges, edges["accidents"][::-1], 0.005),
    ]:
        beta = gs.solve(source, y, weight).to_pandas()
        assert beta.tolist() == pytest.approx([expected[frozenset(key[:2])] for key in beta.index])
    assert edges.assign(fit=gs.solve(town, "accidents", 0.005).to_pandas())["fit"].notna().all()
    with pytest.raises(ValueError, match=r"no value for the nodes \(100, 110, 0\)"):
        gs.solve(town, once[1:], 0.01)


def test_directions_that_differ_are_each_observed(town):
    edges = ox.graph_to_gdfs(town, nodes=False).assign(speed=np.arange(80.0))
    assert gs.solve(edges, "speed", 0.0).beta.tolist() == edges["speed"].tolist()


def test_values_at_junctions_make_the_streets_edges(town):
    nodes, edges = ox.graph_to_gdfs(town)
    expected = gs.solve(town, nodes["x"], 1e-6, edge_weights="length").to_pandas().sort_index()
    for table in (edges, edges.reset_index(), pd.DataFrame(edges[["length"]])):
        fit = gs.solve(table, nodes["x"], 1e-6, edge_weights="length")
        pd.testing.assert_series_equal(fit.to_pandas().sort_index(), expected)


def test_an_exposure_may_be_named_wherever_the_counts_may(town, counties, shipped):
    noise = {"exposure": "BIR74", "estimator": "lasso"}
    from_file = gs.denoise(shipped / "sids2/sids2.shp", "SID74", **noise)
    np.testing.assert_array_equal(from_file.beta, gs.denoise(counties, "SID74", **noise).beta)
    fit = gs.denoise(town, "accidents", exposure="length")
    rates = fit.to_pandas().to_dict()
    assert all(rate == pytest.approx(rates[v, u, 0]) for (u, v, _), rate in rates.items())
    assert np.nansum(fit.y) == town.size("accidents") / 2
