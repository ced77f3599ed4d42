"""Which shapes and points are joined, and where they meet."""

import pickle
import sys

import geopandas
import numpy as np
import pandas as pd
import pyproj
import pytest
import shapely
from shapely import LineString, Point, Polygon, box

import graph_slope as gs


def pairs(graph):
    return {frozenset((graph.labels[u], graph.labels[v])) for u, v in graph.edges.tolist()}


def graph_of(*shapes, crs=None, **options):
    return gs.Graph.from_geometry(geopandas.GeoSeries(list(shapes), crs=crs), **options)


def test_counties_have_libpysals_queen_neighbours(counties):
    from libpysal.graph import Graph

    counties = counties.set_index("NAME").sample(frac=1, random_state=0)
    queen = Graph.build_contiguity(counties, rook=False)
    expected = set(map(frozenset, queen.adjacency.index))
    assert len(expected) == 245
    for source in (counties, queen, queen.to_W()):
        assert pairs(gs.solve(source, counties["SIDR74"], 0.01).graph) == expected


def test_libpysals_row_numbers_are_not_matched_to_a_shuffled_index(counties):
    from libpysal.weights import Queen

    counties = counties.sample(frac=1, random_state=0)
    with pytest.raises(ValueError, match="positions but no labels"):
        gs.solve(Queen.from_dataframe(counties, use_index=False), counties["SIDR74"], 0.01)


def test_libpysals_islands_stay_and_its_weights_count_if_named():
    from libpysal.weights import W

    weights = W(
        {"b": ["a"], "a": ["b"], "c": []}, {"a": [3], "b": [3], "c": []}, silence_warnings=True
    )
    y = {"c": 9, "a": 0, "b": 1}
    assert gs.solve(weights, y, 0.01).to_pandas().to_dict() == pytest.approx(
        {"a": 0.03, "b": 0.97, "c": 9}
    )
    assert gs.solve(weights, y, 0.01, edge_weights="weight").to_pandas()["a"] == pytest.approx(0.09)


def test_a_corner_on_a_slanting_side_touches_despite_rounding():
    shapes = geopandas.GeoSeries([box(0, 0, 30, 1), *(box(i, 1, i + 1, 2) for i in range(30))])
    graph = gs.Graph.from_geometry(shapes.rotate(17, origin=(0, 0)).translate(5e5, 4e6))
    long_side = graph.edges[graph.edges[:, 0] == 0]
    assert shapely.length(graph.geometry.borders(long_side)) == pytest.approx([1] * 30, abs=1e-4)


def test_borders_of_sides_corners_overlaps_and_enclaves():
    graph = graph_of(
        box(0, 0, 4, 4), box(4, 0, 5, 2), box(-1, -1, 0, 0), box(1, 3.9, 2, 5), box(1, 1, 2, 2)
    )
    assert graph.edges.tolist() == [[0, 1], [0, 2], [0, 3], [0, 4]]
    borders = graph.geometry.borders(graph.edges)
    assert shapely.length(borders) == pytest.approx([2, 0, 1.2, 4], abs=1e-4)
    assert shapely.is_valid(borders).all()
    assert set(shapely.get_dimensions(borders)) == {1}


def test_gaps_are_refused_until_a_tolerance_bridges_them():
    shapes = box(0, 0, 1, 1), box(1.01, 0, 2, 1)
    with pytest.raises(ValueError, match="none of the polygons touch: set `tolerance`"):
        graph_of(*shapes)
    assert graph_of(*shapes, tolerance=0.02).n_edges == 1


def test_streets_meet_at_junctions_but_not_under_bridges():
    main, side = LineString([(0, 0), (2, 0), (4, 0)]), LineString([(1, 0), (1, 1)])
    crossing, bridge = LineString([(2, -1), (2, 0), (2, 1)]), LineString([(3, -1), (3, 1)])
    graph = graph_of(main, side, crossing, bridge)
    assert graph.edges.tolist() == [[0, 1], [0, 2]]
    assert list(graph.geometry.borders(graph.edges)) == [Point(1, 0), Point(2, 0)]


def test_invalid_shapes_are_repaired_and_empty_ones_are_islands():
    bow_tie = Polygon([(1, 0), (2, 1), (2, 0), (1, 1)])
    frame = geopandas.GeoDataFrame(
        {"y": [0, 1, 7, 8, 9]},
        geometry=[box(0, 0, 1, 1), bow_tie, None, Polygon(), box(5, 5, 6, 6)],
    )
    fit = gs.solve(frame, "y", 1.0)
    assert fit.beta == pytest.approx([0.5, 0.5, 7, 8, 9])
    assert shapely.length(fit.graph.geometry.borders(fit.graph.edges)) == pytest.approx(1, abs=1e-4)
    assert frame.geometry[1] is bow_tie
    assert frame.geometry[3].is_empty
    assert pickle.loads(pickle.dumps(fit.graph)).geometry.present.sum() == 3


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        ([box(0, 0, 1, 1), Point(0, 0)], r"points \(as in row 1\) and polygons \(as in row 0\)"),
        ([None, Polygon()], "no row has a geometry"),
        ([Point(0, 0), Point(np.inf, 0)], "row 1 has coordinates that are not finite"),
    ],
)
def test_a_map_that_is_no_graph_is_refused(shapes, message):
    with pytest.raises(ValueError, match=message):
        graph_of(*shapes)


def test_polygons_meet_across_the_date_line():
    west, east, far = box(170, 0, 180, 5), box(-180, 0, -170, 5), box(0, 0, 9, 5)
    astride = Polygon([(175, 5), (-175, 5), (-175, 9), (175, 9)])
    graph = graph_of(west, east, far, astride, crs=4326)
    assert graph.edges.tolist() == [[0, 1], [0, 3], [1, 3]]
    assert shapely.length(graph.geometry.borders(graph.edges)) == pytest.approx([5] * 3, abs=1e-3)


@pytest.mark.parametrize(
    "cap", [Polygon([(x, -80) for x in (-135, -45, 45, 135)]), box(-180, -90, 180, -80)]
)
def test_a_polar_cap_borders_all_round(cap):
    ring = [box(x, -80, x + 20, -70) for x in (-180, -10, 160)]
    assert graph_of(cap, *ring, crs=4326).edges.tolist() == [[0, 1], [0, 2], [0, 3], [1, 3]]


@pytest.mark.parametrize(
    ("longitudes", "latitudes"), [((178, 182), (55, 57)), ((0, 360), (87, 90))]
)
def test_places_are_joined_by_their_distance_on_the_globe(longitudes, latitudes):
    rng = np.random.default_rng(0)
    lon, lat = (rng.uniform(*longitudes, 60) + 180) % 360 - 180, rng.uniform(*latitudes, 60)
    i, j = np.indices((60, 60))
    metres = pyproj.Geod(a=6.371e6, f=0).inv(lon[i], lat[i], lon[j], lat[j])[2]
    expected = {frozenset((u, v)) for u in range(60) for v in metres[u].argsort()[1:5]}
    assert pairs(gs.Graph.from_points(np.c_[lon, lat], geographic=True)) == expected
    assert pairs(gs.Graph.from_points(pd.DataFrame({"Lat": lat, "Lon": lon}))) == expected
    graph = graph_of(*shapely.points(lon, lat), crs=4326)
    assert pairs(graph) == expected
    assert shapely.length(graph.geometry.borders(graph.edges)).max() < 181
    assert pairs(gs.Graph.from_points(np.c_[lon, lat])) != expected


def test_ties_and_repeats_leave_no_trace_of_the_order_of_rows():
    lattice = 0.1 * np.indices((6, 6)).reshape(2, -1).T + (5e5, 4e6)
    points = pd.DataFrame(np.vstack([lattice, lattice[[0, 0, 35]]]), columns=["x", "y"])
    graph = gs.Graph.from_points(points, neighbours=2)
    assert pairs(graph) == pairs(gs.Graph.from_points(points[::-1], neighbours=2))
    assert {frozenset((0, 36)), frozenset((36, 37)), frozenset((1, 37))} <= pairs(graph)
    plain = gs.Graph.from_points(lattice, neighbours=2)
    np.testing.assert_array_equal(plain.edges, gs.Graph.grid((6, 6)).edges)


def test_few_points_need_no_extra(monkeypatch, squares):
    monkeypatch.setitem(sys.modules, "shapely", None)
    assert [gs.Graph.from_points(np.eye(3)[:n]).n_edges for n in (1, 2, 3)] == [0, 1, 3]
    with pytest.raises(ModuleNotFoundError, match=r"\[geo\]"):
        gs.denoise(squares, "value")


@pytest.mark.parametrize(
    ("points", "options", "message"),
    [
        ([[45, 120], [46, 121]], {"geographic": True}, "a longitude and then a latitude"),
        (pd.DataFrame({"x": [1, None], "y": 2.5}, ["a", "b"]), {}, "point 'b' lacks a coordinate"),
        (pd.DataFrame({"x": [1, 2], "y": 2.5}, ["a", "a"]), {}, "has 'a' twice"),
        (np.zeros((5000, 2)), {}, "5,000 points share a place"),
        ([[0, 0]], {"neighbours": 0}, "`neighbours` must be"),
    ],
)
def test_bad_points_are_refused(points, options, message):
    with pytest.raises(ValueError, match=message):
        gs.Graph.from_points(points, **options)
