"""The regressors as scikit-learn's users meet them."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from reference import GRAPHS, shaped
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import graph_slope as gs

ROOT, GRID = Path(__file__).parents[2], GRAPHS["grid"]
TRUTH = np.repeat([0.0, 2.0, -1.0], [12, 12, 6])
X = np.random.default_rng(0).normal(size=(40, 30))
NOISE = np.random.default_rng(1).normal(size=40)
Y = X @ TRUTH + NOISE


@parametrize_with_checks([gs.GraphSlopeRegressor(), gs.GraphSlopeRegressorCV()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_pipeline_grid_search_and_pickle():
    pipeline = make_pipeline(StandardScaler(), gs.GraphSlopeRegressor(nx.grid_2d_graph(5, 6)))
    search = GridSearchCV(pipeline, {"graphsloperegressor__lambdas": [100, 0.05]}).fit(X, Y)
    assert search.best_index_ == 1
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(search)).predict(X), search.predict(X))


def test_the_default_graph_is_a_path():
    on_path = gs.GraphSlopeRegressor(nx.path_graph(30), 0.2).fit(X, Y)
    np.testing.assert_array_equal(
        gs.GraphSlopeRegressor(lambdas=0.2).fit(X, Y).coef_, on_path.coef_
    )


@pytest.mark.parametrize("shape", ["lasso", "slope"])
def test_a_warm_start_saves_iterations_and_survives_new_data(shape):
    lambdas = shaped(GRID, shape, 1.0)
    model = gs.GraphSlopeRegressor(GRID, lambdas, warm_start=True)
    assert model.fit(X, Y).n_iter_ > 1
    assert model.fit(X, Y).n_iter_ == 1
    for graph, weights, data in (
        (GRID, 1e3 * lambdas, (X, Y)),
        (GRID, lambdas, (X[:25], -1e3 * Y[:25])),
        (None, 0.1, (X[:, :9], Y)),
    ):
        model.set_params(graph=graph, lambdas=weights).fit(*data)
        cold = gs.GraphSlopeRegressor(graph, weights).fit(*data)
        np.testing.assert_allclose(model.coef_, cold.coef_, atol=1e-3 * np.abs(cold.coef_).max())


@pytest.mark.parametrize(
    ("labels", "columns"),
    [("abcde", "abcde"), ([*range(5)], range(5)), ([*range(5)], "01234"), (range(5, 10), "56789")],
)
def test_columns_are_matched_to_labels(labels, columns):
    graph = gs.Graph.from_edges(
        [(0, 1), (1, 2), (1, 3), (3, 4)], labels=labels, weights=[1, 9, 2, 5]
    )
    order, frame = [3, 0, 4, 1, 2], pd.DataFrame(X[:, :5], columns=list(columns))
    expected = gs.GraphSlopeRegressor(graph, 0.1, features=labels).fit(X[:, :5], Y).coef_
    model = gs.GraphSlopeRegressor(graph, 0.1).fit(frame.iloc[:, order], Y)
    np.testing.assert_allclose(model.coef_, expected[order], atol=1e-6)
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame)


def test_a_scaler_cannot_hide_the_order_of_named_columns():
    names = [f"gene {j}" for j in range(30)]
    graph, frame = (
        nx.path_graph(names),
        pd.DataFrame(X, columns=names).sample(30, axis=1, random_state=0),
    )
    expected = make_pipeline(StandardScaler(), gs.GraphSlopeRegressor()).fit(X, Y).predict(X)
    pipeline = make_pipeline(StandardScaler(), gs.GraphSlopeRegressor(graph))
    with pytest.raises(ValueError, match=r"in the nodes' order or in another.*`features`"):
        pipeline.fit(frame, Y)
    told = make_pipeline(StandardScaler(), gs.GraphSlopeRegressor(graph, features=frame.columns))
    for settled in (told, pipeline.set_output(transform="pandas")):
        np.testing.assert_allclose(settled.fit(frame, Y).predict(frame), expected, atol=1e-6)


def test_bare_columns_follow_positions_and_cells_but_no_other_names():
    def fit(labels):
        return gs.GraphSlopeRegressor(nx.path_graph(labels)).fit(X[:, :3], Y).coef_

    for positions in (["0", "1", "2"], [(0, 0), (0, 1), (0, 2)]):
        np.testing.assert_array_equal(fit(positions), fit(range(3)))
    for names in ([1, 2, 3], [400, 410, 420], [("a", 1), ("a", 2), ("b", 1)]):
        with pytest.raises(ValueError, match="in the nodes' order or in another"):
            fit(names)


@pytest.mark.parametrize("columns", [[2, 0, 1], [3, 1, 2], ["scale__2", "scale__0", "scale__1"]])
def test_shuffled_numbers_are_not_matched_to_a_bare_matrix(columns):
    frame, matrix = pd.DataFrame(X[:, :3], columns=columns), nx.to_numpy_array(nx.path_graph(3))
    with pytest.raises(ValueError, match="may number the nodes or follow their order"):
        gs.GraphSlopeRegressor(matrix).fit(frame, Y)
    on_path = gs.GraphSlopeRegressor(matrix, features=range(3)).fit(frame, Y)
    np.testing.assert_allclose(gs.GraphSlopeRegressor().fit(frame, Y).coef_, on_path.coef_)


def test_a_scaler_that_renames_numbered_columns_is_noticed():
    frame = pd.DataFrame(X).sample(30, axis=1, random_state=0)
    expected = make_pipeline(StandardScaler(), gs.GraphSlopeRegressor()).fit(X, Y).predict(X)
    pipeline = make_pipeline(StandardScaler(), gs.GraphSlopeRegressor(nx.path_graph(30)))
    with pytest.raises(ValueError, match="dropped their numbers"):
        pipeline.set_output(transform="pandas").fit(frame, Y)
    frame = frame.rename(columns=str)
    np.testing.assert_allclose(pipeline.fit(frame, Y).predict(frame), expected, atol=1e-6)


def test_a_graphs_weights_are_used_or_left_out_only_when_asked():
    network, c = nx.path_graph(30), np.linspace(0.1, 9, 29)
    nx.set_edge_attributes(network, dict(zip(network.edges, c, strict=True)), "weight")

    def coef(graph, **options):
        return gs.GraphSlopeRegressor(graph, 0.1, **options).fit(X, Y).coef_

    weighted = coef(gs.Graph.from_networkx(network, weight="weight"))
    assert not np.allclose(weighted, coef(None))
    for graph in (network, nx.to_scipy_sparse_array(network), nx.to_pandas_edgelist(network)):
        with pytest.raises(ValueError, match=r"edge_weights='weight'.*edge_weights=False"):
            coef(graph)
        np.testing.assert_allclose(coef(graph, edge_weights=False), coef(None))
        for given in ("weight", c, nx.get_edge_attributes(network, "weight")):
            np.testing.assert_allclose(coef(graph, edge_weights=given), weighted)


def test_an_arrow_table_is_matched_by_name():
    pyarrow = pytest.importorskip("pyarrow")
    frame = pd.DataFrame(X[:, :3], columns=["c", "a", "b"])
    model, table = gs.GraphSlopeRegressor(nx.path_graph("abc"), 0.5), pyarrow.table(frame)
    expected = model.fit(frame, Y).predict(frame)
    np.testing.assert_allclose(model.fit(table, Y).predict(table), expected)


def test_alphas_may_be_a_count():
    alphas = gs.GraphSlopeRegressorCV(GRID, "lasso", alphas=4).fit(X, Y).alphas_
    np.testing.assert_allclose(alphas / alphas[0], [1, 0.1, 0.01, 0.001])


@pytest.mark.parametrize("shape", ["lasso", "slope"])
def test_parallel_folds_change_nothing(shape):
    one, two = (gs.GraphSlopeRegressorCV(GRID, shape, n_jobs=jobs).fit(X, Y) for jobs in (1, 2))
    np.testing.assert_array_equal(one.mse_path_, two.mse_path_)
    np.testing.assert_array_equal(one.coef_, two.coef_)


def test_no_private_name_of_scikit_learn_is_used():
    for file in (ROOT / "src/graph_slope/regression").glob("*.py"):
        assert not re.search(r"sklearn.*[ .]_\w|\._validate", file.read_text("utf-8")), file


def test_named_columns_go_by_position_only_on_unnamed_nodes():
    frame = pd.DataFrame(X[:, :3], columns=["c", "b", "z"])
    model = gs.GraphSlopeRegressor(nx.path_graph(3)).fit(frame, Y)
    np.testing.assert_allclose(model.coef_, gs.GraphSlopeRegressor().fit(X[:, :3], Y).coef_)
    with pytest.raises(ValueError, match=r"'a'.*'z'"):
        gs.GraphSlopeRegressor(nx.path_graph("abc")).fit(frame, Y)
    with pytest.raises(ValueError, match="no order"):
        gs.GraphSlopeRegressor(pd.DataFrame({"u": ["a", "b"], "v": ["b", "c"]})).fit(X[:, :3], Y)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (gs.GraphSlopeRegressor(nx.path_graph(7)), "30 features, but the graph has 7 nodes"),
        (gs.GraphSlopeRegressor(lambdas=-1), "lambdas must be ≥ 0"),
        (gs.GraphSlopeRegressor(lambdas=[2, 1]), r"one value per edge \(29\)"),
        (gs.GraphSlopeRegressor(lambdas=np.arange(29)), "must not increase"),
        (gs.GraphSlopeRegressor(tol=0), "'tol' parameter"),
        (gs.GraphSlopeRegressorCV(shape="ridge"), "'shape' parameter"),
        (gs.GraphSlopeRegressorCV(shape=np.zeros(29)), "shape must be > 0"),
        (gs.GraphSlopeRegressorCV(alphas=[]), "at least one"),
        (gs.GraphSlopeRegressorCV(alphas=[1, -1]), r"alphas\[1\] is -1"),
    ],
)
def test_bad_parameters(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, Y)


def test_stopping_early_raises_scikit_learns_warning():
    with pytest.warns(ConvergenceWarning) as caught:
        gs.GraphSlopeRegressorCV(alphas=[0.01], max_iter=1).fit(X, Y)
    assert ["folds" in str(warning.message) for warning in caught] == [True, False]


@pytest.mark.parametrize("shape", ["lasso", "slope"])
def test_cross_validation_agrees_with_a_grid_search(shape):
    cv, groups = GroupKFold(4), np.arange(40) % 8
    model = gs.GraphSlopeRegressorCV(GRID, shape, alphas=[0.1, 10, 1e-3, 1], cv=cv, path_tol=1e-8)
    model.fit(X, Y, groups=groups)
    grid = {"lambdas": [alpha * model.lambdas_ / model.alpha_ for alpha in model.alphas_]}
    single = gs.GraphSlopeRegressor(GRID, tol=1e-8)
    search = GridSearchCV(single, grid, cv=cv, scoring="neg_mean_squared_error")
    scores = search.fit(X, Y, groups=groups).cv_results_["mean_test_score"]
    np.testing.assert_allclose(model.mse_path_.mean(axis=1), -scores, rtol=1e-4)
    np.testing.assert_allclose(model.coef_, search.best_estimator_.coef_, atol=1e-4)


def test_the_automatic_path_starts_flat_and_follows_the_noise_down():
    noisy, clean = (
        gs.GraphSlopeRegressorCV(GRID, "lasso").fit(X, X @ TRUTH + sigma * NOISE)
        for sigma in (1, 1e-4)
    )
    assert not gs.GraphSlopeRegressor(GRID, noisy.alphas_[0]).fit(X, Y).regions_.any()
    assert len(noisy.alphas_) < len(clean.alphas_) < 41
    np.testing.assert_allclose(clean.coef_, TRUTH, atol=1e-4)


def test_all_else_works_without_scikit_learn():
    program = (
        "import sys; sys.modules['sklearn'] = None; from graph_slope import *; "
        "import graph_slope; print(solve(Graph.grid((2,)), [0, 2], 9).beta); "
        "graph_slope.GraphSlopeRegressor"
    )
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, cwd=ROOT / "src", capture_output=True, text=True)
    assert done.stdout == "[1. 1.]\n"
    assert "pip install scikit-learn" in done.stderr


def test_the_manuals_examples():
    page, names = (ROOT / "docs/regression.md").read_text("utf-8"), {}
    for code in re.findall(r"```python\n(.*?)```", page, re.S):
        exec(code, names)
    assert names["model"].dual_gap_ < 1e-5
