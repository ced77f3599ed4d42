"""SURE in the sweeps, the debiasing sweep, measured data, and their figures."""

import networkx as nx
import numpy as np
import pytest

import graph_slope as gs
from graph_slope.plotting.fits import plot_measured
from graph_slope.plotting.layout import lay_out
from reproduction.graphs import families
from reproduction.simulation.aggregate import summarise
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import estimate, oracle
from reproduction.simulation.signals import Spread, draw_infection
from reproduction.simulation.tunings import sure
from reproduction.studies.debiasing import STUDY
from reproduction.studies.debiasing.measure import sweep_debiasing
from reproduction.studies.debiasing.plot import plot_debiasing
from reproduction.studies.real_data.measure import fit_measured, mri, north_carolina

GRID, SPREAD = families.grid((24, 24)), Spread(3, 7)
CALIBRATION = Calibration.closed_form(GRID.graph)


@pytest.mark.parametrize("estimator", ["lasso", "slope"])
def test_sure_reports_its_alpha_and_nears_the_oracle(estimator):
    errors = np.zeros(2)
    for replicate in range(10):
        draw = draw_infection(GRID, SPREAD, 0, replicate, 0.4)
        tuned, best = (tune(draw, CALIBRATION, estimator) for tune in (sure, oracle))
        again = estimate(draw, CALIBRATION, estimator, tuned.alpha)
        np.testing.assert_allclose(tuned.beta, again.beta, atol=1e-6)
        errors += [fit.score(draw)["mse"] for fit in (tuned, best)]
    assert errors[0] < 1.15 * errors[1]


def test_the_debiasing_figure_shows_taller_jumps():
    path = {"sigma": 0.2, "first": 0.2, "last": 0.8, "points": 3}
    rows = sweep_debiasing(
        GRID, CALIBRATION, SPREAD, 0, range(2), estimators=["lasso", "slope"], **path
    )
    table = summarise([rows], STUDY.keys, STUDY.averages)
    assert (table["height_refit"] > table["height"]).all()
    drawn = {
        line.get_label(): line.get_ydata() for line in plot_debiasing(GRID, table).axes[0].lines
    }
    expected = table.query("estimator == 'slope'")["height_refit"]
    np.testing.assert_array_equal(drawn["Graph-Slope, refitted"], expected)


def test_county_rates_keep_the_states_rate():
    data = north_carolina()
    assert (data.network.graph.n_edges, data.weights.sum()) == pytest.approx((231, 329.962))
    table, description = fit_measured(data)
    assert data.weights @ table["beta"] == pytest.approx(667)  # deaths
    figure = plot_measured([(data.network, table, description)])
    np.testing.assert_array_equal(figure.axes[1].collections[0].get_array(), table["beta"])


def test_the_mri_slice_is_read_in_its_byte_order():
    assert mri(added_noise=0).y.max() == 215


def test_layouts():
    assert lay_out(gs.Graph.from_edges(GRID.graph.edges[::-1]), "").shape == (24, 24)
    assert lay_out(gs.Graph.from_networkx(nx.path_graph(5)), "").shape == (5,)
    for size in (30, 600):
        rings = nx.disjoint_union_all([nx.cycle_graph(size), nx.cycle_graph(3), nx.empty_graph(1)])
        graph = lay_out(gs.Graph.from_networkx(rings), "").graph
        lengths = np.linalg.norm(graph.differences(graph.coordinates), axis=1)
        assert np.median(lengths) < 0.15 * np.ptp(graph.coordinates[:size])
