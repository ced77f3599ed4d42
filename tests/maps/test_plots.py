"""`fit.plot()` draws the right values in the right places."""

from dataclasses import replace

import geopandas
import matplotlib as mpl
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import shapely
from matplotlib.backends.backend_agg import FigureCanvasAgg

import graph_slope as gs
from graph_slope.earth import projection
from graph_slope.plotting.layout import lay_out


def test_a_choropleth_marks_the_shared_borders(squares):
    settings = dict(mpl.rcParams)
    fit = gs.denoise(squares, "value")
    found = np.abs(fit.graph.differences(np.arange(36) // 18)) > 0
    data, fitted, bar = fit.plot(boundaries=found).axes
    np.testing.assert_array_equal(data.collections[0].get_array(), squares["value"])
    areas, _, borders = fitted.collections
    np.testing.assert_array_equal(areas.get_array(), fit.beta)
    assert areas.get_clim() == data.collections[0].get_clim()
    assert np.vstack(borders.get_segments())[:, 0] == pytest.approx(503_000, abs=0.01)
    assert (bar.get_xlabel(), dict(mpl.rcParams)) == ("value", settings)


@pytest.mark.parametrize("noise", [{}, {"sigma": 50}, {"observation_weights": np.arange(36) % 5}])
def test_boundaries_are_found_on_the_fits_own_terms(squares, noise):
    count = gs.find_boundaries(squares, "value", **noise).found.sum()
    figure = gs.denoise(squares, "value", **noise).plot(boundaries=True)
    assert figure.axes[1].get_title().endswith(f" {count} boundaries at FDR 0.1")
    assert (count == 0) == ("sigma" in noise)


def test_a_hole_is_left_blank_and_a_row_without_a_shape_is_left_out():
    ring = shapely.Polygon(shapely.box(0, 0, 9, 9).exterior, [shapely.box(3, 3, 6, 6).exterior])
    shapes = geopandas.GeoSeries([None, ring, shapely.box(9, 0, 12, 9)], crs=32617)
    figure = gs.solve(shapes, [5, 0, 1], 0.0).plot()
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    places = figure.axes[0].transData.transform([(4.5, 4.5), (1, 1)]).astype(int)
    hole, solid = np.asarray(canvas.buffer_rgba())[::-1][places[:, 1], places[:, 0]]
    assert hole.min() == 255 > solid.min()
    assert figure.axes[0].collections[0].get_array().tolist() == [0, 1]


def test_streets_keep_their_values_and_junctions_are_marked():
    lines = geopandas.GeoSeries(shapely.linestrings([[(i, 0), (i + 1, 0)] for i in range(3)]))
    fit = gs.solve(lines, [2, 0, 1], 0.0)
    streets, marks = fit.plot(boundaries=np.array([False, True])).axes[0].collections
    starts = [segment[0, 0] for segment in streets.get_segments()]
    assert dict(zip(starts, streets.get_array(), strict=True)) == {0: 2, 1: 0, 2: 1}
    assert marks.get_offsets().tolist() == [[2, 0]]


@pytest.mark.parametrize("white", [1, 255])
def test_a_colour_image_is_drawn_in_colour(white):
    image = np.random.default_rng(0).random((4, 6, 3))
    fit = gs.solve(gs.Graph.grid((4, 6)), white * image, 0.0)
    found = (fit.graph.edges == (8, 9)).all(axis=1)
    data, fitted = fit.plot(white * image, boundaries=found).axes
    np.testing.assert_allclose(data.images[0].get_array(), image)
    assert fitted.collections[0].get_segments()[0].tolist() == [[2.5, 0.5], [2.5, 1.5]]


def test_a_volume_shows_its_middle_slice():
    volume = np.arange(60.0).reshape(3, 4, 5)
    fit = gs.solve(gs.Graph.grid(volume.shape), volume, 0.0)
    figure = fit.plot(boundaries=fit.support)
    np.testing.assert_allclose(figure.axes[0].images[0].get_array(), volume[1], atol=1e-9)
    assert len(figure.axes[0].collections[0].get_segments()) == 31


@pytest.mark.parametrize("index", [range(1900, 1906), pd.date_range("2020", periods=6, tz="UTC")])
def test_a_series_is_a_curve_over_its_index(index):
    series = pd.Series([0, 0, 0, 4, 4, 4.0], index)
    fit = gs.solve(None, series, 0.0)
    figure = fit.plot(series, boundaries=fit.support, residual=True)
    points, curve = figure.axes[0].lines
    assert curve.get_ydata() == pytest.approx(series.to_numpy())
    (rule,) = figure.axes[0].collections[0].get_segments()
    assert rule[0, 0] == pytest.approx(points.get_xydata()[2:4, 0].mean())
    assert points.get_xydata()[0, 0] > 1000
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_groups_lie_end_to_end():
    fit = gs.solve(gs.Graph.from_edges([(0, 2), (1, 3)]), [1, 5, 2, 6], 0.0)
    drawn = fit.plot().axes[0].lines[0].get_ydata()
    np.testing.assert_allclose(drawn, [1, 2, np.nan, 5, 6])


def test_made_up_positions_are_called_so():
    graph = nx.petersen_graph()
    assert "mere layout" in gs.solve(graph, np.arange(10), 0.1).plot().subfigs[0].get_suptitle()
    places = {node: (200.0 + node, node**2) for node in graph}
    nx.set_node_attributes(graph, places, "pos")
    figure = gs.solve(graph, np.arange(10), 0.1).plot()
    assert "mere layout" not in figure.subfigs[0].get_suptitle()
    np.testing.assert_array_equal(figure.axes[0].collections[0].get_offsets(), [*places.values()])


def test_signals_are_picked_by_name_and_their_names_stay_text(squares):
    table = pd.DataFrame({f"$\\x{k}$": squares["value"] + k for k in range(5)})
    fit = gs.solve(squares, table, 0.01)
    assert fit.plot().get_suptitle() == "The first 4 of 5 signals"
    figure = fit.plot(signals=["$\\x4$"], title="$\\y$", credit="$\\z$")
    figure.draw_without_rendering()
    np.testing.assert_array_equal(figure.axes[0].collections[0].get_array(), fit.beta[:, 4])


def test_boundaries_of_another_graph_are_refused(squares):
    fit = gs.solve(squares, "value", 0.01)
    other = replace(fit, graph=replace(fit.graph, edges=fit.graph.edges[::-1]))
    with pytest.raises(ValueError, match="the same graph"):
        other.plot(boundaries=gs.find_boundaries(squares, "value"))


@pytest.mark.parametrize(
    ("places", "side"),
    [([(179.5, 60), (-179.5, 60)], 55.6), ([(0, 89.5), (180, 89.5)], 111.2)],
)
def test_a_map_has_no_seam_at_the_date_line_or_the_pole(places, side):
    first, second = projection(np.array(places))(np.array(places))
    assert np.linalg.norm(first - second) / 1000 == pytest.approx(side, abs=0.1)


def test_small_components_stay_beside_the_largest():
    edges = [(0, leaf) for leaf in range(1, 40)] + [(40, 41)]
    points = lay_out(gs.Graph.from_edges(edges, 43), "").graph.coordinates
    assert np.ptp(points, axis=0).max() < 1.2 * np.ptp(points[:40], axis=0).max()


def test_a_tangle_is_thinned_but_keeps_every_boundary():
    rng = np.random.default_rng(0)
    graph = gs.Graph.from_edges(np.transpose(np.triu_indices(300, 1)), 300)
    graph = replace(graph, coordinates=1000 + rng.random((300, 2)))
    found = np.ones(graph.n_edges, bool)
    axes = gs.solve(graph, rng.random(300), 0.0).plot(boundaries=found).axes[0]
    assert 1000 < len(axes.lines[0].get_xdata()) / 3 < graph.n_edges / 5
    nodes, _, marks = axes.collections
    assert len(marks.get_paths()) == graph.n_edges
    assert marks.get_zorder() < nodes.get_zorder()


def test_boundaries_that_the_dots_would_hide_are_drawn_over_them():
    graph = gs.Graph.from_points(1000 + np.random.default_rng(0).random((10_000, 2)))
    found = np.arange(graph.n_edges) < 50
    axes = gs.solve(graph, np.zeros(10_000), 0.0).plot(boundaries=found).axes[0]
    assert len(axes.lines[0].get_xdata()) == 3 * graph.n_edges
    assert axes.collections[-1].get_zorder() > axes.collections[0].get_zorder()
