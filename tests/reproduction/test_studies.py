"""The studies' measurements, and that their figures draw them."""

import numpy as np
import pandas as pd
import pytest

from reproduction.graphs.families import caveman, path
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.signals import Spread
from reproduction.studies.audit.measure import measure_audit, node_rho
from reproduction.studies.audit.plot import plot_audit
from reproduction.studies.bound.measure import measure_bound
from reproduction.studies.bound.plot import plot_bound
from reproduction.studies.convergence.measure import measure_convergence
from reproduction.studies.convergence.plot import plot_convergence
from reproduction.studies.event.measure import measure_event
from reproduction.studies.event.plot import plot_event
from reproduction.studies.rho.measure import measure_rho
from reproduction.studies.rho.plot import plot_rho
from reproduction.studies.sparsity.measure import sweep_sparsity

CAVEMAN = caveman(4, 10, 0.1, seed=4)


@pytest.fixture(scope="module")
def inputs():
    return CAVEMAN, Calibration.compute(CAVEMAN.graph, 0, 500), 0


def drawn(axes, label):
    return next(line.get_xydata() for line in axes.lines if line.get_label() == label)


def test_the_event_in_both_normalisations(inputs):
    table = measure_event(*inputs, draws=1200)
    held = table.set_index(["weights", "normalisation"])["held"] / 1200
    assert held["theorem", "n"] == 1
    assert held["theorem", "sqrt_n"] == pytest.approx(0.61, abs=0.05)
    bars = plot_event(table.assign(graph="g")).axes[0].patches
    assert [bars[0].get_width(), bars[6].get_width()] == held["theorem"].tolist()


def test_the_general_bound_covers_the_roughest_signal_and_the_simplified_one_does_not(inputs):
    table = measure_bound(*inputs, delta=0.05, signals=2, replicates=10, draws=500)
    roughest = table[(table["signal"] == "roughest") & (table["weights"] == "theorem")]
    assert roughest[["bound", "over_upper"]].to_numpy().tolist() == [
        ["general", 0],
        ["simplified", 10],
    ]
    strong = table.query("bound == 'general' and weights == 'theorem' and signal == 'strong'")
    curve = drawn(plot_bound(table.assign(graph="g")).axes[0], r"error on signals of $1000\sigma$")
    np.testing.assert_array_equal(curve, strong[["sparsity", "quantile"]])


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
