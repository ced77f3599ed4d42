import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from reference import GRAPHS, noisy_steps, recomputed_gap, shaped

import graph_slope as gs
from graph_slope.solvers import minimise

PATH = gs.Graph.grid((4,))
GRID = gs.Graph.grid((20, 20))
both_shapes = pytest.mark.parametrize("shape", ["lasso", "slope"])


def test_two_nodes_by_hand():
    fit = gs.solve(nx.path_graph(2), [0, 4], 0.5)  # w = nλ = 1
    assert (fit.beta.tolist(), fit.dual.tolist()) == ([1, 3], [-1])
    assert (fit.support.tolist(), fit.regions.tolist(), fit.converged) == ([True], [0, 1], True)
    assert gs.solve(nx.path_graph(2), [0, 4], [1.5]).beta.tolist() == [2, 2]


@pytest.mark.parametrize("method", ["auto", "fista"])
@pytest.mark.parametrize("name", ["path", "grid"])
def test_degenerate_problems(name, method):
    graph = GRAPHS[name]
    y = noisy_steps(graph, np.random.default_rng(0))
    np.testing.assert_array_equal(gs.solve(graph, y, 0, method=method).beta, y)
    for shape in ("lasso", "slope"):
        flat = gs.solve(graph, np.full(len(y), 0.1), shaped(graph, shape, 1), method=method)
        assert (flat.beta == 0.1).all()
        strong = gs.solve(graph, y, shaped(graph, shape, 1e12), method=method)
        assert not strong.support.any()
        assert strong.beta[0] == pytest.approx(y.mean())
        weak = gs.solve(graph, y, shaped(graph, shape, 1e-14), method=method)
        np.testing.assert_allclose(weak.beta, y, atol=1e-12)


@pytest.mark.parametrize("lambdas", [0.3, []])
def test_no_edges(lambdas):
    fit = gs.solve(gs.Graph.from_edges([], 3), [0.1, 2, 5], lambdas)
    np.testing.assert_allclose(fit.beta, [0.1, 2, 5])
    assert fit.regions.tolist() == [0, 1, 2]
    assert gs.solve(gs.Graph.from_edges([], 1), [7], lambdas).beta.tolist() == [7]


def test_any_array_of_numbers_will_do():
    frozen = np.array([0.0, 9, 0, 9, 1, 9, 1])[::2]
    frozen.flags.writeable = False
    for y in (frozen, [0, 0, 1, 1], frozen.astype(bool), frozen.astype(np.float32)):
        np.testing.assert_allclose(gs.solve(PATH, y, 0.05).beta, [0.1, 0.1, 0.9, 0.9])


@both_shapes
def test_signals_in_one_call_equal_single_calls_on_any_thread_count(shape):
    rng, lambdas = np.random.default_rng(1), shaped(GRID, shape, 0.3)
    y = np.column_stack([10.0**k * noisy_steps(GRID, rng) for k in (0, 1, -1, 0, 0)])
    y[::7, 3] = np.nan
    singles = [gs.solve(GRID, column, lambdas) for column in y.T]
    for threads in (1, 3):
        fit = gs.solve(GRID, y, lambdas, threads=threads)
        for name in ("beta", "dual", "support", "regions", "gap"):
            expected = np.stack([getattr(single, name) for single in singles], axis=-1)
            np.testing.assert_array_equal(getattr(fit, name), expected)


@pytest.mark.parametrize("uneven", [False, True], ids=["plain", "uneven"])
def test_threads_share_one_large_lasso_and_change_no_bit(uneven):
    graph, rng = gs.Graph.grid((300, 230)), np.random.default_rng(3)
    y, c = noisy_steps(graph, rng, 0.8), rng.lognormal(0, uneven, graph.n_edges)
    y[rng.random(len(y)) < 0.3 * uneven] = np.nan
    alone, *shared = (
        gs.solve(graph, y, 0.7 / len(y), edge_weights=c, threads=threads) for threads in (1, 2, 5)
    )
    assert alone.iterations > 1  # Some cuts were undone, such as those between the two bands.
    assert recomputed_gap(graph, y, 0.7 / len(y), alone, c=c) <= 1e-9 * np.nanvar(y) / 2
    for fit in shared:
        for name in ("beta", "dual", "gap", "iterations"):
            np.testing.assert_array_equal(getattr(fit, name), getattr(alone, name))


@both_shapes
def test_a_warm_start_changes_only_the_work(shape):
    y, lambdas = noisy_steps(GRID, np.random.default_rng(2)), shaped(GRID, shape, 0.4)
    cold = gs.solve(GRID, y, lambdas)
    assert gs.solve(GRID, y, lambdas, warm_start=cold).iterations <= max(cold.iterations / 3, 1)
    unrelated = gs.solve(GRID, 1e6 * y[::-1], shaped(GRID, "two-level", 1e4))
    for start in (gs.solve(GRID, y, 1.3 * lambdas), gs.solve(GRID, y, 0), unrelated):
        warm = gs.solve(GRID, y, lambdas, warm_start=start)
        np.testing.assert_allclose(warm.beta, cold.beta, atol=1e-6)
        np.testing.assert_array_equal(warm.support, cold.support)


@pytest.mark.parametrize("method", ["auto", "fista"])
def test_an_unconverged_fit_says_so_and_its_gap_is_true(method):
    y, lambdas = noisy_steps(GRID, np.random.default_rng(3)), shaped(GRID, "slope", 0.4)
    with pytest.warns(gs.ConvergenceWarning, match="3 iterations"):
        fit = gs.solve(GRID, y, lambdas, max_iter=3, method=method)
    assert not fit.converged
    assert fit.gap == pytest.approx(recomputed_gap(GRID, y, lambdas, fit))


@pytest.mark.parametrize("lambdas", [0.0, 0.02])
def test_lasso_fills_a_gap_midway(lambdas):
    fit = gs.solve(gs.Graph.grid((6,)), [np.nan, 0, np.nan, np.nan, 4, 4], lambdas)
    low, high = 6 * lambdas, 4 - 3 * lambdas
    middle = (low + high) / 2
    np.testing.assert_allclose(fit.beta, [low, low, middle, middle, high, high], atol=1e-9)
    assert fit.support.tolist() == [False, True, False, True, False]


@pytest.mark.parametrize("lambdas", [0, 0.1, [0.3, 0.2, 0.1]])
def test_a_constant_fills_its_own_gaps(lambdas):
    assert gs.solve(PATH, [np.nan, 0.1, 0.1, 0.1], lambdas).beta.tolist() == [0.1] * 4


@both_shapes
def test_the_fill_does_not_depend_on_the_numbering(shape):
    rng = np.random.default_rng(4)
    y, lambdas = noisy_steps(GRID, rng), shaped(GRID, shape, 0.2)
    y[rng.random(len(y)) < 0.4] = np.nan
    relabel = rng.permutation(len(y))
    moved = gs.solve(gs.Graph.from_edges(relabel[GRID.edges]), y[np.argsort(relabel)], lambdas)
    np.testing.assert_allclose(moved.beta[relabel], gs.solve(GRID, y, lambdas).beta, atol=1e-5)


@pytest.mark.parametrize("lambdas", [0.1, [0.1, 0.05]])
def test_a_component_without_observations_stays_nan(lambdas):
    graph = gs.Graph.from_edges([(0, 1), (2, 3)], labels="abcde")
    with pytest.warns(gs.UnobservedWarning, match="'c'"):
        fit = gs.solve(graph, [0, 4, np.nan, 9, 5], lambdas, observation_weights=[1, 1, 1, 0, 1])
    np.testing.assert_allclose(fit.beta, [0.5, 3.5, np.nan, np.nan, 5], atol=1e-6)
    assert (fit.support.tolist(), fit.regions.tolist()) == ([True, False], [0, 1, 2, 2, 3])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"y": [1, 2, 3]}, r"shape \(4,\)"),
        ({"y": [1, np.inf, 3, 4]}, r"y\[1\] is inf"),
        ({"y": ["1", "two", "3", "4"]}, "real numbers.*two"),
        ({"y": np.ones(4) * 1j}, "real numbers"),
        ({"y": [1e200, 0, 0, 0]}, r"y\[0\] is 1e\+200"),
        ({"lambdas": [1, 2, 0]}, r"must not increase, but lambdas\[0\]"),
        ({"lambdas": [1, 0]}, r"one value per edge \(3\)"),
        ({"lambdas": -1}, "lambdas must be ≥ 0"),
        ({"lambdas": np.nan}, "lambdas must be finite"),
        ({"edge_weights": [1, 0, 1]}, r"edge_weights\[1\] is 0"),
        ({"observation_weights": [1, 1, -1, 1]}, r"observation_weights\[2\] is -1"),
        ({"method": "newton"}, "method must be one of"),
        ({"method": "fista", "y": [0, np.nan, 1, 1]}, "every node observed"),
        ({"tol": 0}, "tol must be positive"),
        ({"threads": 0}, "threads must be"),
        ({"warm_start": "yes"}, "warm_start must be a fit"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        gs.solve(PATH, **{"y": [0, 0, 1, 1], "lambdas": 0.1, **arguments})


ENDLESS = """
import numpy as np, graph_slope as gs
gs.solve(gs.Graph.grid((3,)), [0, 1, 3], [0.2, 0.1], method="fista")
n = 300_000
print(flush=True)
gs.solve(gs.Graph.grid((n,)), np.arange(n) / n, np.linspace(1, 0.5, n - 1) / 100, method="fista")
"""


def test_ctrl_c_stops_a_solve_that_would_take_many_minutes():
    source = Path(gs.__file__).parents[1]
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS],
        cwd=source,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            process.stdout.readline()
            time.sleep(2)
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=20)[1]
        finally:
            process.kill()


def test_minimise_is_silent_and_leaves_its_arguments_alone():
    graph = gs.Graph.from_edges(GRID.edges, GRID.n_nodes + 1)
    y = np.append(noisy_steps(GRID, np.random.default_rng(5)), np.nan)
    given = y.copy()
    with warnings.catch_warnings(action="error"):
        fit = minimise(graph, y, shaped(graph, "slope", 0.4), max_iter=3)
    assert not fit.converged
    assert np.isnan(fit.beta).tolist() == np.isnan(y).tolist()
    np.testing.assert_array_equal(y, given)
