"""SURE in the sweeps, the debiasing sweep, measured data, and their figures."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import graph_slope as gs
from graph_slope.plotting.layout import lay_out
from reproduction.graphs import families
from reproduction.graphs.network import Network
from reproduction.simulation.aggregate import summarise
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import estimate, oracle
from reproduction.simulation.signals import Spread, draw_infection
from reproduction.simulation.tunings import sure
from reproduction.studies.debiasing import STUDY
from reproduction.studies.debiasing.measure import sweep_debiasing
from reproduction.studies.debiasing.plot import plot_debiasing
from reproduction.studies.real_data.measure import beside_graph_slope, mri, north_carolina
from reproduction.studies.real_data.plot import plot_real_data
from reproduction.studies.signal.measure import fit_signal
from reproduction.studies.signal.plot import plot_signal

GRID, SPREAD = families.grid((24, 24)), Spread(3, 7)
CALIBRATION = Calibration.closed_form(GRID.graph)


@pytest.mark.parametrize("estimator", ["lasso", "slope"])
def test_sure_reports_its_alpha_and_nears_the_oracle(estimator):
    errors = np.zeros(2)
    for replicate in range(40):  # One draw's ratio can be anywhere from 1 to 1.5.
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


def test_counties_are_a_map_of_rates_from_counts_and_births(tmp_path):
    data = north_carolina()
    assert (data.y.sum(), data.noise["exposure"].sum()) == pytest.approx((667, 329.962))
    nodes, table = beside_graph_slope(data)
    assert nodes["exposure"] @ nodes["beta"] == pytest.approx(667, rel=0.01)
    data.network.save(tmp_path / "map.npz")
    layout = Network.load(tmp_path / "map.npz")
    figure = plot_real_data(table.assign(data="nc"), nc_layout=layout, nc_nodes=nodes)
    assert figure.axes[1].get_title().startswith("Graph-Slope")
    shown = [nodes["rate"], nodes["slope_beta"], nodes["beta"], nodes["rate"] - nodes["beta"]]
    for axes, values in zip(figure.axes, shown, strict=False):
        (areas,) = axes.collections
        assert len(areas.get_paths()) == 108  # Some counties have islands.
        assert set(areas.get_array()) == set(values)


def test_a_signal_file_may_hold_counts_and_its_figure_owns_up_to_a_layout(tmp_path):
    graph = gs.Graph.from_edges(list(nx.petersen_graph().edges), labels="abcdefghij")
    Network.laid_out(graph, "a graph").save(tmp_path / "graph.npz")
    yes, asked = np.arange(10) % 4, np.arange(10) + 5
    file = tmp_path / "votes.csv"
    pd.DataFrame({"id": graph.labels, "yes": yes, "asked": asked})[::-1].to_csv(file, index=False)
    network = Network.load(tmp_path / "graph.npz")
    kept = fit_signal(network, path=str(file), family="binomial", exposure="asked")
    expected = gs.denoise(graph, yes, family="binomial", exposure=asked)
    np.testing.assert_allclose(kept["nodes"]["beta"], expected.beta)
    assert "mere layout" in plot_signal(**kept).subfigs[0].get_suptitle()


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
