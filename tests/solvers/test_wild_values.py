"""A wild value pulls on its neighbours as a merely large one does, and on nothing else."""

import numpy as np
import pytest
from reference import GRAPHS, noisy_steps, shaped

import graph_slope as gs

both_shapes = pytest.mark.parametrize("shape", ["lasso", "slope"])


def with_values(y, values):
    y = y.copy()
    y[list(values)] = list(values.values())
    return y


@both_shapes
@pytest.mark.parametrize("name", ["path", "grid", "star", "scattered"])
@pytest.mark.parametrize("weighted", [False, True])
def test_one_wild_value_leaves_the_other_nodes_as_they_were(name, shape, weighted):
    graph, rng = GRAPHS[name], np.random.default_rng(5)
    y, lambdas = 100 + noisy_steps(graph, rng), shaped(graph, shape, 0.2)
    options = {"edge_weights": 1.5 ** rng.integers(0, 4, graph.n_edges)} if weighted else {}
    for wild in (1e5, -1e8, 1e20, -3.4e38, 1e140):
        moderate = gs.solve(graph, with_values(y, {7: 1000 * np.sign(wild)}), lambdas, **options)
        fit = gs.solve(graph, with_values(y, {7: wild}), lambdas, **options)
        np.testing.assert_allclose(np.delete(fit.beta, 7), np.delete(moderate.beta, 7), atol=2e-6)
        pull = 1000 * np.sign(wild) - moderate.beta[7]
        assert fit.beta[7] == pytest.approx(wild - pull, rel=1e-15, abs=2e-6)
        np.testing.assert_array_equal(fit.support, moderate.support)


@both_shapes
def test_wild_values_of_different_sizes_among_several_signals(shape):
    graph = GRAPHS["grid"]
    y, lambdas = noisy_steps(graph, np.random.default_rng(6)), shaped(graph, shape, 0.2)
    wild = with_values(y, {0: -3e38, 1: -3e38, 20: 1e20})
    moderate = with_values(y, {0: -1000, 1: -1000, 20: 100})
    fit = gs.solve(graph, np.column_stack([moderate, wild]), lambdas)
    tame = np.abs(wild) < 10
    np.testing.assert_allclose(fit.beta[tame, 1], fit.beta[tame, 0], atol=1e-5)
    again = gs.solve(graph, wild, lambdas, warm_start=gs.solve(graph, wild, 2 * lambdas))
    np.testing.assert_allclose(again.beta, fit.beta[:, 1], atol=1e-5)


@pytest.mark.parametrize("lambdas", [0, 0.01, np.linspace(0.02, 0.01, 7)])
def test_a_gap_beside_a_wild_value_is_filled_midway(lambdas):
    path, y = gs.Graph.grid((8,)), np.array([1, np.nan, 2, 4, np.nan, 1e30, 3, 5])
    fit, moderate = gs.solve(path, y, lambdas), gs.solve(path, y.clip(max=100), lambdas)
    assert fit.beta[4] == pytest.approx(5e29, rel=1e-3)
    np.testing.assert_allclose(fit.beta[fit.beta < 10], moderate.beta[fit.beta < 10], atol=1e-5)


@both_shapes
def test_a_constant_with_one_wild_value(shape):
    graph = GRAPHS["grid"]
    y, lambdas = np.full(graph.n_nodes, 100.0), shaped(graph, shape, 0.2)
    fit, moderate = (gs.solve(graph, with_values(y, {7: v}), lambdas) for v in (1e38, 200))
    np.testing.assert_allclose(np.delete(fit.beta, 7), np.delete(moderate.beta, 7), atol=1e-6)


@both_shapes
@pytest.mark.parametrize("power", [1, 2])
def test_a_wild_value_of_slight_weight_still_pulls_with_weight_times_distance(shape, power):
    graph = GRAPHS["grid"]
    y, lambdas = noisy_steps(graph, np.random.default_rng(7)), shaped(graph, shape, 0.5)
    fits = []
    for wild in (1e6, 1e38):
        a = with_values(np.ones(len(y)), {7: wild**-power, 20: 1e-30})
        fits.append(gs.solve(graph, with_values(y, {7: wild}), lambdas, observation_weights=a))
    np.testing.assert_allclose(fits[1].beta, fits[0].beta, atol=2e-5)
