"""The solvers against cvxpy, against each other, and against their own certificates."""

import networkx as nx
import numpy as np
import pytest
from reference import GRAPHS, conic_solution, noisy_steps, objective, recomputed_gap, shaped

import graph_slope as gs
from graph_slope._kernels.jit import jit
from graph_slope._kernels.sorting import new_ranking
from graph_slope.solvers.slope.uneven import new_metric, project_unevenly
from reproduction.simulation.baseline import PlainSolver

pytestmark = pytest.mark.filterwarnings("ignore:Solution may be inaccurate")
SHAPES = ["lasso", "slope", "two-level"]


def assert_support(graph, fit, exact, spread, blur):
    jumps = np.abs(graph.differences(exact)) / spread
    assert not fit.support[jumps < blur].any()
    assert fit.support[jumps > max(blur, 1e-6)].all()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", GRAPHS)
def test_every_method_agrees_with_cvxpy(name, shape):
    graph = GRAPHS[name]
    y, lambdas = noisy_steps(graph, np.random.default_rng(0)), shaped(graph, shape, 0.2)
    expected = conic_solution(graph, y, lambdas)
    for method in ("auto", "fista"):
        fit = gs.solve(graph, y, lambdas, method=method)
        np.testing.assert_allclose(fit.beta, expected, atol=5e-6)
        assert_support(graph, fit, expected, y.std(), 1e-5)
        assert recomputed_gap(graph, y, lambdas, fit) <= 1e-9 * y.var() / 2


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", sorted(set(GRAPHS) - {"pair", "scattered"}))
@pytest.mark.parametrize("missing", [0.0, 0.4])
def test_the_general_problem_agrees_with_cvxpy(name, shape, missing):
    graph, rng = GRAPHS[name], np.random.default_rng(1)
    y, lambdas = noisy_steps(graph, rng), shaped(graph, shape, 0.3)
    a, c = 7 * rng.lognormal(size=graph.n_nodes), 3 * rng.lognormal(size=graph.n_edges)
    y[rng.random(graph.n_nodes) < missing] = np.nan
    expected, seen = conic_solution(graph, y, lambdas, a, c), ~np.isnan(y)
    constant = objective(graph, y, 0, np.full(len(y), np.average(y[seen], weights=a[seen])), a)
    for method in ("auto",) if missing else ("auto", "fista"):
        fit = gs.solve(graph, y, lambdas, observation_weights=a, edge_weights=c, method=method)
        np.testing.assert_allclose(fit.beta[seen], expected[seen], atol=2e-5)
        excess = [objective(graph, y, lambdas, beta, a, c) for beta in (fit.beta, expected)]
        assert excess[0] - excess[1] <= 1e-9 * constant
        gap = recomputed_gap(graph, y, lambdas, fit, a, c)
        assert gap <= 1.001e-9 * constant
        assert fit.gap == pytest.approx(gap, abs=1e-13 * constant)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", ["caveman", "grid", "tree"])
def test_weights_of_very_different_sizes(name, shape):
    graph, rng = GRAPHS[name], np.random.default_rng(9)
    y, lambdas = noisy_steps(graph, rng), shaped(graph, shape, 0.3)
    kernel = np.exp(-(rng.uniform(0, 7, graph.n_edges) ** 2))
    for a, c in ((np.ones(len(y)), kernel), (10 ** rng.uniform(-3, 3, len(y)), kernel**0)):
        fit = gs.solve(graph, y, lambdas, observation_weights=a, edge_weights=c, max_iter=20_000)
        np.testing.assert_allclose(fit.beta, conic_solution(graph, y, lambdas, a, c), atol=1e-4)
        assert recomputed_gap(graph, y, lambdas, fit, a, c) <= 1e-9 * a.mean() * y.var()


def test_a_weak_penalty_still_moves_unobserved_nodes():
    graph, rng = gs.Graph.grid((200,)), np.random.default_rng(10)
    y, lambdas = noisy_steps(graph, rng), shaped(graph, "slope", 1e-7)
    y[::3] = np.nan
    fit = gs.solve(graph, y, lambdas, max_iter=2000)
    np.testing.assert_allclose(fit.beta[3:-2:3], (y[2:-3:3] + y[4:-1:3]) / 2, atol=1e-5)


def test_a_dense_graph_stops_at_the_rounding_floor():
    graph = gs.Graph.from_networkx(nx.complete_graph(300))
    y, lambdas = noisy_steps(graph, np.random.default_rng(11)), shaped(graph, "slope", 0.001)
    fit = gs.solve(graph, y, lambdas, warm_start=gs.solve(graph, y, lambdas), tol=1e-12)
    assert fit.iterations < 1000


def test_a_smooth_signal_on_a_long_path():
    graph, y = gs.Graph.grid((20_000,)), np.linspace(0, 1, 20_000) ** 2
    assert recomputed_gap(graph, y, 0.001, gs.solve(graph, y, 0.001)) <= 1e-9 * y.var() / 2


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("integers", [False, True], ids=["continuous", "tied"])
def test_support_matches_a_machine_precision_solve_by_another_method(shape, integers):
    graph, rng = gs.Graph.grid((24, 24)), np.random.default_rng(2)
    for scale in (0.125, 0.25, 0.5, 1):
        y, lambdas = noisy_steps(graph, rng, 0.8), shaped(graph, shape, scale)
        y = y.round() if integers else y
        exact = gs.solve(graph, y, lambdas, method="fista", tol=1e-13)
        assert_support(graph, gs.solve(graph, y, lambdas), exact.beta, y.std(), 1e-12)


def test_equal_midpoints_in_gaps_are_not_jumps():
    graph, rng = gs.Graph.grid((40, 40)), np.random.default_rng(14)
    y = np.where(rng.random((1600, 60)) < 0.5, np.nan, rng.integers(0, 3, (1600, 60)))
    fit = gs.solve(graph, y, 0.02 / 1600)
    assert np.abs(graph.differences(fit.beta))[fit.support].min() > 1e-9


def test_ties_on_a_path_are_not_jumps():
    graph, rng = gs.Graph.grid((300,)), np.random.default_rng(3)
    for w in (0.5, 1, 1.5, 3):
        y = rng.integers(0, 4, 300) / 10
        exact = gs.solve(graph, y, w / 3000, method="fista", tol=1e-13)
        np.testing.assert_array_equal(gs.solve(graph, y, w / 3000).support, exact.support)


@pytest.mark.parametrize("shape", ["lasso", "slope"])
@pytest.mark.parametrize("name", ["path", "grid", "caveman"])
def test_scale_shift_and_relabelling_change_nothing(name, shape):
    graph, rng = GRAPHS[name], np.random.default_rng(4)
    for scale in 10.0 ** np.array([-150, *range(-8, 9, 2), 140]):
        y, lambdas = noisy_steps(graph, rng), shaped(graph, shape, rng.uniform(0.05, 0.6))
        plain = gs.solve(graph, y, lambdas)
        shift, relabel = rng.uniform(-1e6, 1e6) * y.std(), rng.permutation(graph.n_nodes)
        moved = gs.Graph.from_edges(relabel[graph.edges])
        data = scale * (y + shift)[np.argsort(relabel)]
        fit = gs.solve(moved, data, scale * lambdas)
        np.testing.assert_array_equal(fit.support, plain.support)
        np.testing.assert_allclose(fit.beta[relabel] / scale - shift, plain.beta, atol=2e-6)
        assert recomputed_gap(moved, data, scale * lambdas, fit) <= 1e-9 * data.var() / 2


@pytest.mark.parametrize("shape", ["lasso", "slope"])
@pytest.mark.parametrize("name", ["path", "grid"])
def test_a_huge_outlier_does_not_blur_the_other_nodes(name, shape):
    graph = GRAPHS[name]
    y, lambdas = noisy_steps(graph, np.random.default_rng(5)), shaped(graph, shape, 0.2)
    y[7] = 100
    moderate = gs.solve(graph, y, lambdas)
    y[7] = 1e8
    huge = gs.solve(graph, y, lambdas)
    np.testing.assert_allclose(np.delete(huge.beta, 7), np.delete(moderate.beta, 7), atol=1e-5)
    np.testing.assert_array_equal(huge.support, moderate.support)


def test_slope_with_nearly_equal_weights_is_lasso():
    graph = GRAPHS["grid"]
    y = noisy_steps(graph, np.random.default_rng(6))
    lasso = gs.solve(graph, y, 0.01)
    for spread in (0, 1e-12):
        slope = gs.solve(graph, y, np.linspace(0.01 + spread, 0.01, graph.n_edges))
        np.testing.assert_allclose(slope.beta, lasso.beta, atol=1e-6)
        np.testing.assert_array_equal(slope.support, lasso.support)


@pytest.mark.parametrize("shape", SHAPES)
def test_random_graphs_are_certified(shape):
    rng = np.random.default_rng(7)
    for trial in range(150):
        n = int(rng.integers(3, 60))
        tree = np.array(nx.random_labeled_tree(n, seed=trial).edges)
        edges = np.vstack([tree, rng.integers(0, n, (rng.integers(0, 2 * n) * (trial % 3), 2))])
        graph = gs.Graph.from_edges(edges, parallel_edges="keep")
        y = rng.normal(size=n).round(trial % 4)
        y[2:][rng.random(n - 2) < trial % 5 / 6] = np.nan
        lambdas = shaped(graph, shape, 10 ** rng.uniform(-3, 1))
        fit = gs.solve(graph, y, lambdas)
        assert recomputed_gap(graph, y, lambdas, fit) <= 1.001e-9 * np.nanvar(y) / 2


def test_the_plain_algorithm_reaches_the_same_fit():
    graph = GRAPHS["caveman"]
    y, lambdas = noisy_steps(graph, np.random.default_rng(8)), shaped(graph, "slope", 0.1)
    plain = PlainSolver(graph).solve(y, graph.n_nodes * lambdas, 1e-11)
    np.testing.assert_allclose(plain.beta, gs.solve(graph, y, lambdas).beta, atol=1e-5)


@jit
def project_in_turn(points, shares, w):
    ranking, metric = new_ranking(w.size), new_metric(w.size)
    for e in range(w.size):
        metric.shares[e] = shares[e]
    for v in points:
        project_unevenly(ranking, metric, v, w, w.size)


def test_the_uneven_projection_is_feasible_and_complementary_from_any_start():
    rng, p = np.random.default_rng(12), 600
    w, shares = np.sqrt(2 * np.log(p / np.arange(1, p + 1))), 10 ** rng.uniform(-3, 3, p)
    points = np.cumsum(rng.normal(size=(12, p)) * np.geomspace(2, 1e-6, 12)[:, None], axis=0)
    projected = points.copy()
    project_in_turn(projected, shares, w)
    for theta, z in zip(projected, (points - projected) / shares, strict=True):
        assert gs.sorted_l1_dual_norm(theta, w) <= 1 + 1e-12
        assert theta @ z == pytest.approx(gs.sorted_l1_norm(z, w), rel=1e-10)


@pytest.mark.parametrize("kind", ["edges", "nodes", "missing"])
def test_very_uneven_problems_converge_in_few_steps(kind):
    graph, rng = gs.Graph.grid((30, 30)), np.random.default_rng(13)
    y, lambdas = noisy_steps(graph, rng, 0.8), shaped(graph, "slope", 0.2)
    c = 10 ** rng.uniform(-2.2, 0.8, graph.n_edges) if kind == "edges" else np.ones(graph.n_edges)
    a = {"nodes": 10 ** rng.uniform(-3, 3, 900), "missing": rng.random(900) > 0.8}.get(kind, y**0)
    fit = gs.solve(graph, y, lambdas, edge_weights=c, observation_weights=a, max_iter=1500)
    assert recomputed_gap(graph, y, lambdas, fit, 1.0 * a, c) <= 1e-9 * a.mean() * y.var()
