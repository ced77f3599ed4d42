"""The regressor's objective and certificate, against cvxpy and the denoiser."""

import cvxpy as cp
import numpy as np
import pytest
from reference import GRAPHS, noisy_steps, shaped
from scipy import sparse

import graph_slope as gs
from graph_slope.regression import design, problem

DESIGNS = {
    "wide": lambda rng, n: rng.normal(size=(n // 2 + 2, n)),
    "tall": lambda rng, n: rng.normal(size=(3 * n, n)),
    "rank 3": lambda rng, n: rng.normal(size=(20, 3)) @ rng.normal(size=(3, n)),
    "correlated": lambda rng, n: rng.normal(size=(15, n)).cumsum(axis=1).cumsum(axis=1),
    "unequal scales": lambda rng, n: rng.normal(size=(15, n)) * 10 ** rng.uniform(-2, 2, n),
    "rows sum to 1": lambda rng, n: rng.dirichlet(np.ones(n), 15),
    "mostly zero": lambda rng, n: rng.normal(size=(25, n)) * (rng.random((25, n)) < 0.1),
}


def draw(graph, kind):
    rng = np.random.default_rng(0)
    X = DESIGNS[kind](rng, graph.n_nodes)
    return X, X @ noisy_steps(graph, rng, 0.1) + rng.normal(3, 0.3, len(X))


def objective(model, X, y, weights=None):
    graph, c = model.graph, 1 if model.graph.weights is None else model.graph.weights
    jumps = np.sort(np.abs(c * graph.differences(model.coef_)))[::-1]
    misfit = np.average((y - X @ model.coef_ - model.intercept_) ** 2, weights=weights)
    return misfit / 2 + np.sum(model.lambdas * jumps)


def conic_minimum(model, X, y, weights=None):
    graph, c = model.graph, 1 if model.graph.weights is None else model.graph.weights
    beta, intercept, w = cp.Variable(graph.n_nodes), cp.Variable(), model.lambdas
    shares = np.full(len(y), 1 / len(y)) if weights is None else weights / weights.sum()
    sizes = cp.abs(cp.multiply(c, graph.incidence @ beta))
    penalty = w[0] * cp.sum(sizes) if w[0] == w[-1] else cp.dotsort(sizes, w)
    misfit = cp.multiply(np.sqrt(shares), y - X @ beta - model.fit_intercept * intercept)
    problem = cp.Problem(cp.Minimize(cp.sum_squares(misfit) / 2 + penalty))
    return problem.solve(cp.CLARABEL, tol_gap_abs=1e-12, tol_gap_rel=1e-9)


def assert_optimal(model, X, y, weights=None):
    least = conic_minimum(model, X, y, weights)
    assert objective(model, X, y, weights) == pytest.approx(least, rel=1e-6, abs=1e-11)


@pytest.mark.parametrize("shape", ["lasso", "slope"])
@pytest.mark.parametrize("kind", DESIGNS)
@pytest.mark.parametrize("name", ["path", "grid", "complete", "scattered", "multigraph"])
def test_agrees_with_cvxpy(name, kind, shape):
    graph = GRAPHS[name]
    X, y = draw(graph, kind)
    for scale, intercept in ((1.0, True), (0.01, False)):
        model = gs.GraphSlopeRegressor(graph, shaped(graph, shape, scale), fit_intercept=intercept)
        assert_optimal(model.fit(X, y), X, y)


@pytest.mark.parametrize("shape", ["lasso", "two-level"])
@pytest.mark.parametrize("kind", ["wide", "tall", "rank 3", "mostly zero"])
@pytest.mark.parametrize("stays_sparse", [False, True])
def test_weights_on_samples_and_edges(kind, shape, stays_sparse, monkeypatch):
    rng, plain = np.random.default_rng(1), GRAPHS["scattered"]
    graph = gs.Graph.from_edges(plain.edges, 30, weights=rng.uniform(0.2, 5, plain.n_edges))
    X, y = draw(graph, kind)
    weights = rng.integers(0, 4, len(y)).astype(float)
    if stays_sparse:
        monkeypatch.setattr(design, "_worth_densifying", lambda X: False)
    model = gs.GraphSlopeRegressor(graph, shaped(graph, shape, 0.3))
    assert_optimal(model.fit(sparse.csr_array(X), y, weights), X, y, weights)


@pytest.mark.parametrize("shape", ["lasso", "slope"])
@pytest.mark.parametrize("name", ["caveman", "grid", "scattered", "pair"])
def test_an_identity_design_is_denoising(name, shape):
    graph = GRAPHS[name]
    y, lambdas = noisy_steps(graph, np.random.default_rng(2)), shaped(graph, shape, 0.3)
    model = gs.GraphSlopeRegressor(graph, lambdas, fit_intercept=False).fit(np.eye(len(y)), y)
    denoised = gs.solve(graph, y, lambdas)
    np.testing.assert_allclose(model.coef_, denoised.beta, atol=1e-5)
    np.testing.assert_array_equal(model.regions_, denoised.regions)


@pytest.mark.parametrize("shape", ["lasso", "slope"])
@pytest.mark.parametrize("name", ["grid", "scattered"])
def test_the_gap_bounds_the_error_of_an_early_stop(name, shape):
    graph = GRAPHS[name]
    X, y = draw(graph, "wide")
    model = gs.GraphSlopeRegressor(graph, shaped(graph, shape, 0.5), tol=1e-12)
    least = conic_minimum(model, X, y)
    for max_iter in (1, 2, 3):
        with pytest.warns(gs.ConvergenceWarning, match="raise max_iter"):
            model.set_params(max_iter=max_iter).fit(X, y)
        assert 1e-9 < objective(model, X, y) - least <= model.dual_gap_


@pytest.mark.parametrize("shape", ["lasso", "slope"])
@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e-30, 1), (1e30, 1), (1, 1e-30), (1e-9, 1e30)])
def test_units_do_not_matter(shape, x_unit, y_unit):
    graph = GRAPHS["grid"]
    (X, y), lambdas = draw(graph, "tall"), shaped(graph, shape, 1.0)
    expected = gs.GraphSlopeRegressor(graph, lambdas).fit(X, y).coef_
    model = gs.GraphSlopeRegressor(graph, lambdas * x_unit * y_unit)
    model.fit(x_unit * (X + 1e4), y_unit * (y + 1e4))
    np.testing.assert_allclose(model.coef_ * x_unit / y_unit, expected, atol=1e-5)


@pytest.mark.parametrize("kind", ["wide", "correlated"])
def test_graph_lassos_two_solvers_can_take_turns(kind, monkeypatch):
    monkeypatch.setattr(problem, "TURN", 2)
    graph = GRAPHS["grid"]
    X, y = draw(graph, kind)
    model = gs.GraphSlopeRegressor(graph, warm_start=True)
    for scale in (0.1, 0.01, 0.001):
        assert_optimal(model.set_params(lambdas=shaped(graph, "lasso", scale)).fit(X, y), X, y)


def test_the_layout_of_x_does_not_matter():
    graph = GRAPHS["grid"]
    X, y = draw(graph, "wide")
    model = gs.GraphSlopeRegressor(graph, 0.05)
    expected = model.fit(X, y).coef_
    for copy in (np.asfortranarray(X), X.repeat(2, axis=1)[:, ::2]):
        np.testing.assert_allclose(model.fit(copy, y).coef_, expected, atol=1e-9)


def test_graph_lasso_converges_near_interpolation():
    graph = gs.Graph.grid((20, 20))
    X, y = draw(graph, "wide")
    model = gs.GraphSlopeRegressor(graph, np.full(graph.n_edges, 1e-5)).fit(X[:60], y[:60])
    assert_optimal(model, X[:60], y[:60])


@pytest.mark.parametrize("container", [sparse.csc_array, sparse.csr_matrix])
def test_a_large_sparse_design_matches_its_dense_copy(container):
    graph, rng = gs.Graph.grid((100, 100)), np.random.default_rng(3)
    X = sparse.random_array((500, 10_000), density=0.01, rng=rng)
    y = X @ noisy_steps(graph, rng, 0.1)
    kept, dense = (
        gs.GraphSlopeRegressor(graph, 0.01).fit(x, y) for x in (container(X), X.toarray())
    )
    assert dense.regions_.any()
    assert objective(kept, X, y) == pytest.approx(objective(dense, X, y), rel=1e-6)


def test_no_penalty_is_least_squares():
    X, y = draw(GRAPHS["path"], "tall")
    expected = np.linalg.lstsq(np.column_stack([X, np.ones(len(y))]), y)[0]
    for graph, lambdas in ((None, 0), (gs.Graph.from_edges([], 30), 1)):
        model = gs.GraphSlopeRegressor(graph, lambdas).fit(X, y)
        np.testing.assert_allclose([*model.coef_, model.intercept_], expected, atol=1e-10)


def test_data_without_information_give_zero_coefficients():
    X, y = draw(GRAPHS["path"], "wide")
    for features, target in ((np.full_like(X, 0.1), y), (X, np.full_like(y, 0.1))):
        model = gs.GraphSlopeRegressor().fit(features, target)
        np.testing.assert_allclose(model.coef_, 0, atol=1e-15)
        assert model.intercept_ == pytest.approx(target.mean())
