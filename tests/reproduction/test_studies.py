"""The studies' measurements, and that their figures draw them."""

import numpy as np
import pandas as pd
import pytest

from graph_slope import Graph, solve
from graph_slope.scaling import inverse_scaling_factor
from graph_slope.theory import Bracket
from graph_slope.weights import slope_weights
from reproduction.graphs.families import caveman, path
from reproduction.simulation.baseline import PlainSolver
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.signals import Spread, draw_sparse
from reproduction.simulation.theorem import against_bound
from reproduction.studies.audit.measure import measure_audit, node_rho
from reproduction.studies.audit.notebook import stopped_early
from reproduction.studies.audit.plot import plot_audit
from reproduction.studies.bound.measure import measure_bound
from reproduction.studies.bound.plot import plot_bound
from reproduction.studies.controls.measure import measure_controls
from reproduction.studies.controls.plot import plot_controls
from reproduction.studies.convergence.measure import measure_convergence
from reproduction.studies.convergence.plot import plot_convergence
from reproduction.studies.event.measure import measure_event
from reproduction.studies.event.plot import plot_event
from reproduction.studies.large_bound.measure import grid_rho, measure_large_bound
from reproduction.studies.large_bound.plot import plot_large_bound
from reproduction.studies.rate.measure import measure_rate
from reproduction.studies.rate.plot import plot_rate
from reproduction.studies.rho.measure import measure_rho
from reproduction.studies.rho.plot import plot_rho
from reproduction.studies.sparsity.measure import sweep_sparsity

CAVEMAN = caveman(4, 10, 0.1, seed=4)


@pytest.fixture(scope="module")
def inputs():
    return CAVEMAN, Calibration.compute(CAVEMAN.graph, 0, 500), 0


def drawn(axes, label):
    return next(line.get_xydata() for line in axes.lines if line.get_label() == label)


def test_the_slides_own_monte_carlo_weights_satisfy_their_own_event(inputs):
    table = measure_event(*inputs, draws=1200)
    held = table.set_index(["weights", "normalisation"])["held"] / 1200
    assert held["theorem", "n"] == held["theorem_euclidean", "sqrt_n"] == 1
    assert held["theorem", "sqrt_n"] == pytest.approx(0.61, abs=0.05)
    # The slides' recipe, written out with a dense pseudo-inverse.
    inverse = np.linalg.pinv(CAVEMAN.graph.incidence.T.toarray())
    g = np.random.default_rng(0).standard_normal((2, 2000, 40)) @ inverse.T / np.sqrt(40)
    fitting, fresh = -np.sort(-np.abs(g))
    norms = (fresh.cumsum(axis=1) / np.quantile(2 * fitting, 0.95, axis=0).cumsum()).max(axis=1)
    assert held["monte_carlo_95", "sqrt_n"] == pytest.approx(np.mean(norms <= 0.5), abs=0.04)
    bars = plot_event(table.assign(graph="g")).axes[0].patches
    assert [bars[0].get_width(), bars[4].get_width()] == [held["theorem", "sqrt_n"], 1]


def test_the_general_bound_covers_the_roughest_signal_and_the_simplified_one_does_not(inputs):
    table = measure_bound(*inputs, delta=0.05, signals=2, replicates=10, draws=500)
    roughest = table[(table["signal"] == "roughest") & (table["weights"] == "theorem")]
    assert roughest[["bound", "sparsity", "over_upper"]].to_numpy().tolist() == [
        ["general", 164, 0],
        ["simplified", 164, 10],
    ]
    panels = plot_bound(table.assign(graph="g")).axes
    assert drawn(panels[1], "the roughest signal")[0, 1] < 1
    assert drawn(panels[3], "the roughest signal")[0, 1] == pytest.approx(1.11, abs=0.01)


def test_a_sparse_burst_on_the_path_exceeds_the_simplified_bound():
    network = path(100)
    calibration = Calibration.compute(network.graph, 0, 100)
    table = measure_bound(network, calibration, 0, delta=0.05, signals=2, replicates=5, draws=100)
    bursts = table.query("bound == 'simplified' and signal == 'burst'")
    assert bursts["sparsity"].tolist() == [6, 10]
    np.testing.assert_allclose(bursts["quantile"] / bursts["upper"], [1.06, 1.16], atol=0.02)


def test_a_loose_fit_neither_confirms_nor_refutes_a_bound():
    counts = against_bound(np.array([0.9, 0.9, 1.1, 1.1]), np.tile([0, 0.1], 2), Bracket(1, 1), 0.1)
    assert (counts["over_lower"], counts["over_upper"]) == (3, 1)


@pytest.mark.parametrize("shape", [(16, 16), (4, 9), (5, 3, 4)])
def test_the_closed_form_of_a_grids_rho(shape):
    assert grid_rho(shape) == pytest.approx(inverse_scaling_factor(Graph.grid(shape)))


def test_a_raised_corner_errs_by_the_sum_of_its_two_weights():
    table = measure_large_bound(0, shape=[32, 32], delta=0.25, replicates=3)
    pull = 8 * grid_rho([32, 32]) * np.sqrt(np.log(2 * 1984 / np.array([1, 2]))).sum()
    assert table[["sparsity", "over_lower"]].to_numpy().tolist() == [[2, 0], [3, 0]]
    assert table["quantile"][0] == pytest.approx(pull**2 / 1024, rel=0.1)
    np.testing.assert_array_equal(
        drawn(plot_large_bound(table).axes[0], "the best constant")[:, 0], table["flat"]
    )


def test_each_jump_on_the_path_costs_the_square_of_its_weight_twice():
    table = measure_rate(0, edges=[256], replicates=1)
    rows = table[table["family"] == "path"].set_index(["estimator", "sparsity"])["error"]
    for s in (16, 64):
        assert rows["lasso", s] == pytest.approx(4 * np.log(256), rel=0.03)
        assert rows["lasso_told", s] == pytest.approx(4 * np.log(2 * np.e * 256 / s), rel=0.03)
        expected = 4 * np.log(512 / np.arange(1, s + 1)).mean()
        assert rows["slope", s] == pytest.approx(expected, rel=0.06)
    curve = drawn(plot_rate(table).axes[1], "Graph-Slope")
    np.testing.assert_array_equal(curve, rows["slope"].reset_index())


def test_the_controls_are_a_matched_lasso_and_the_raw_data(inputs):
    graph, protocol = CAVEMAN.graph, {"sigma": 0.2, "amplitude": 8}
    sweep = sweep_sparsity(*inputs, range(4), estimators=["slope", "lasso_matched"], **protocol)
    draw = draw_sparse(graph, 0, [(0, 179)], 1.6, 0.2)
    fit = solve(graph, draw.y, slope_weights(graph, 0.2).mean())
    row = sweep.query("estimator == 'lasso_matched' and replicate == 0 and free_edges == 179")
    assert row["mse"].item() == pytest.approx(np.mean((fit.beta - draw.truth) ** 2))

    table = measure_controls([sweep])
    sparse = table[table["band"] == "1 ≤ s ≤ p/10"].set_index("estimator")[["mse", "fdr", "tdr"]]
    own = sweep.query("estimator == 'slope' and 1 <= sparsity <= 18")
    np.testing.assert_allclose(sparse.loc["slope"], own[["mse", "fdr", "tdr"]].mean())
    np.testing.assert_allclose(
        sparse.loc["every_edge"], [0.04, 1 - own["sparsity"].mean() / 180, 1]
    )
    np.testing.assert_allclose(
        drawn(plot_controls(CAVEMAN, table).axes[0], "every edge a jump")[:, 1], 1
    )


def test_the_audit_starts_from_the_sweep_and_isolates_each_departure(inputs):
    protocol = {"sigma": 0.2, "amplitude": 8, "stride": 12, "estimators": ["lasso", "slope"]}
    table = measure_audit(*inputs, replicates=2, **protocol)
    rows = table.set_index(["signal", "estimator", "departure"])
    sweep = sweep_sparsity(*inputs, range(2), **protocol)
    expected = sweep.query("estimator == 'slope' and sparsity > 0")[["mse", "fdr", "tdr"]].mean()
    slope = rows.loc["jumps", "slope"]
    np.testing.assert_allclose(slope.loc["none", expected.index], expected)
    assert slope.loc["weights_times_n", "tdr"] == 0
    assert slope.loc["node_rho", "mse_change"] < 0
    assert abs(slope.loc["threshold", "mse_change"]) < 1e-4
    assert rows.loc[("constant", "slope", "threshold"), "fdr_change"] > 0.5
    assert drawn(plot_audit(table.assign(graph="g")).axes[2], "Graph-Slope")[1, 0] == 0


@pytest.mark.parametrize("w", [np.full(180, 0.3), np.linspace(0.3, 0, 180)], ids=["lasso", "slope"])
def test_the_notebooks_solver_stops_each_signal_where_it_would_stop_alone(w):
    y = np.random.default_rng(0).normal(0, [0.1, 1, 3, 10], (40, 4))
    alone = [PlainSolver(CAVEMAN.graph).solve(column, w, 1e-5).beta for column in y.T]
    np.testing.assert_allclose(stopped_early(CAVEMAN.graph, y, w, 1e-5).T, alone, atol=1e-10)


def test_rho_over_nodes_is_the_notebooks():
    values = [node_rho(network.graph) for network in (CAVEMAN, path(100))]
    np.testing.assert_allclose(values, [0.5085, 5.730], rtol=1e-4)


def test_the_solvers_gaps_are_in_the_known_order(inputs):
    table = measure_convergence(*inputs, spread=Spread(2, 1), sigma=0.1, iterations=100)
    last = table.groupby("solver")["gap"].last()
    assert last["default"] < last["fista"] < last["forward_backward"] < 1e-2
    curve = drawn(plot_convergence(table.assign(graph="g")).axes[0], "the default solver")
    assert curve[-1, 1] == last["default"]


def test_rho_grows_as_its_closed_forms_do():
    table = measure_rho(
        **dict.fromkeys(["grid", "hypercube", "complete", "star", "path", "ring"], 64)
    )
    n, rho = pd.Series([8, 16, 32, 64]), table.set_index("family")["rho"]
    np.testing.assert_allclose(rho["complete"], np.sqrt(2) / n)
    np.testing.assert_allclose(rho["path"], np.sqrt(n) / 2)
    assert table["n"][:8].tolist() == [9, 16, 36, 64, *n]
    np.testing.assert_array_equal(
        drawn(plot_rho(table).axes[0], r"$\rho$, exact")[:, 1], rho["grid"]
    )
