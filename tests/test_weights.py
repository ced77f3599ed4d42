"""ρ, the weight sequences, and the Laplacian solves under them."""

from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from reference import GRAPHS

import graph_slope as gs
from graph_slope import weights
from graph_slope.laplacian import factors

PARIS = Path(__file__).parents[2] / "shared" / "data" / "paris" / "paris.graphml"


@pytest.fixture(params=["exact", "sampled"])
def either_factor(request, monkeypatch):
    if request.param == "sampled":
        monkeypatch.setattr(factors, "MAX_BAND_WORK", 0)


def dense_rho(graph):
    c = np.ones(graph.n_edges) if graph.weights is None else graph.weights
    return np.linalg.norm(np.linalg.pinv(c[:, None] * graph.incidence.toarray()), axis=0).max()


@pytest.mark.usefixtures("either_factor")
@pytest.mark.parametrize(
    ("graph", "rho"),
    [
        (nx.relaxed_caveman_graph(4, 10, 0.1, seed=4), 0.617239640805),
        (nx.path_graph(100), 5),
        (nx.cycle_graph(100), 2.886607),
        (nx.complete_graph(30), 2**0.5 / 30),
        (nx.star_graph(49), (1 - 1 / 50) ** 0.5),
        (nx.grid_2d_graph(16, 16), 0.797194),
        (nx.hypercube_graph(8), 0.191750),
    ],
    ids=["caveman", "path", "ring", "complete", "star", "grid", "hypercube"],
)
def test_known_values_of_rho(graph, rho):
    assert gs.inverse_scaling_factor(graph) == pytest.approx(rho, abs=6e-7)


@pytest.mark.skipif(not PARIS.exists(), reason="the map of Paris is not distributed")
def test_rho_on_paris():
    paris = gs.read_graph(PARIS, parallel_edges="keep")
    assert gs.inverse_scaling_factor(paris) == pytest.approx(3.426732, abs=1e-6)


@pytest.mark.usefixtures("either_factor")
@pytest.mark.parametrize(
    "source",
    [nx.gnm_random_graph(300, 400, seed=0), nx.random_labeled_tree(250, seed=0)],
    ids=["disconnected", "tree"],
)
def test_rho_with_edge_weights_is_the_definition(source):
    edges = np.array(source.edges)
    c = np.random.default_rng(0).lognormal(size=len(edges))
    graph = gs.Graph.from_edges(edges, len(source), weights=c)
    assert gs.inverse_scaling_factor(graph) == pytest.approx(dense_rho(graph), rel=1e-8)


def test_a_small_budget_brackets_rho():
    graph = gs.Graph.grid((30, 30))
    low, high = gs.inverse_scaling_bounds(graph, budget=0)
    assert 0.9 * dense_rho(graph) < low <= dense_rho(graph) + 1e-9 < high < 2 * low


def test_formulas_on_a_path():
    path = nx.path_graph(100)  # ρ = 5
    assert weights.lasso_weight(path, 0.6) == pytest.approx(0.03 * np.sqrt(2 * np.log(99)))
    slope, theorem = weights.slope_weights(path, 0.6), weights.theorem_weights(path, 0.6)
    np.testing.assert_allclose(slope[[0, 32, 98]], 0.03 * np.sqrt(2 * np.log([99, 3, 1])))
    np.testing.assert_allclose(theorem[[0, 32, 98]], 0.24 * np.sqrt(np.log([198, 6, 2])))
    assert weights.monte_carlo_weights(path, 0.6, draws=500)[0] == pytest.approx(slope[0])


def test_two_nodes():
    pair = GRAPHS["pair"]  # g = (ε₁ − ε₂)/4, and the level is 2/3
    assert weights.slope_weights(pair, 1) == weights.monte_carlo_weights(pair, 1) == [0]
    expected = 2 * 0.967422 * 2**0.5 / 4
    assert weights.monte_carlo_theory_weights(pair, 1) == pytest.approx([expected], rel=0.01)


@pytest.mark.usefixtures("either_factor")
@pytest.mark.parametrize("kept", [10**8, 100_000], ids=["every rank", "interpolated"])
def test_monte_carlo_quantiles_match_a_dense_simulation(kept, monkeypatch):
    monkeypatch.setattr(weights, "MAX_KEPT", kept)
    graph = gs.Graph.grid((28, 28))
    noise = 0.5 * np.random.default_rng(1).standard_normal((graph.n_nodes, 1000))
    g = np.linalg.pinv(graph.incidence.toarray().T) @ noise / graph.n_nodes
    expected = np.quantile(2 * np.sort(np.abs(g), axis=0)[::-1], 0.95, axis=1)
    found = weights.monte_carlo_theory_weights(graph, 0.5, draws=1000)
    np.testing.assert_allclose(found, expected, rtol=0.06, atol=expected[0] / 1000)


@pytest.mark.usefixtures("either_factor")
@pytest.mark.parametrize("strength", [0, 0.01, 100])
def test_smoothing_solves_its_normal_equations(strength):
    graph = GRAPHS["scattered"]
    y = np.random.default_rng(2).normal(size=(graph.n_nodes, 20))
    system = np.eye(graph.n_nodes) + 2 * graph.n_nodes * strength * graph.laplacian
    beta = gs.laplacian_smoothing(graph, y, strength)
    np.testing.assert_allclose(beta, np.linalg.solve(system, y), atol=1e-8)


@pytest.mark.parametrize("strength", [1e-9, 0.01, 100])
@pytest.mark.parametrize("missing", [0, 0.3])
@pytest.mark.parametrize("signals", [(), (3,)])
@pytest.mark.parametrize("shape", [(13, 14), (900,)])
def test_smoothing_is_the_same_by_every_method(shape, signals, missing, strength):
    """Cosines on whole grids, then conjugate gradients, and a factor for what those leave."""
    graph, rng = gs.Graph.grid(shape), np.random.default_rng(3)
    y = rng.normal(size=(graph.n_nodes, *signals))
    a = 1.0 * (rng.random(graph.n_nodes) >= missing)
    system = np.diag(a) + 2 * graph.n_nodes * strength * graph.laplacian
    beta = gs.laplacian_smoothing(graph, y, strength, observation_weights=a)
    np.testing.assert_allclose(beta, np.linalg.solve(system, (a * y.T).T), atol=1e-8)


@pytest.mark.parametrize("n", [4, 400])
def test_smoothing_interpolates_missing_values(n):
    line = np.arange(n)
    beta = gs.laplacian_smoothing(nx.path_graph(n), np.where(line % 3, np.nan, line), 0)
    np.testing.assert_allclose(beta, line, atol=1e-8)
