import numpy as np
import pytest

import graph_slope as gs
from graph_slope.weights import lasso_weight, slope_weights


def test_lasso_regions_get_their_means():
    y = [0, 1, np.nan, 2, 10, 12]
    fit = gs.solve(gs.Graph.grid((6,)), y, 0.6)
    np.testing.assert_allclose(gs.debias(fit, y), [1, 1, 1, 1, 11, 11])


@pytest.mark.parametrize("weights", [lasso_weight, slope_weights])
@pytest.mark.parametrize("weighted", [False, True])
def test_the_refit_is_the_jacobian_applied_to_the_residual(weights, weighted):
    rng, graph = np.random.default_rng(0), gs.Graph.grid((10, 10))
    y = (np.arange(100) // 35)[:, None] + 0.4 * rng.standard_normal((100, 2))
    given = {"edge_weights": rng.uniform(1, 2, 180), "observation_weights": rng.uniform(1, 3, 100)}
    given, lambdas = given if weighted else {}, weights(graph, 0.4, 0.3)
    fit = gs.solve(graph, y, lambdas, tol=1e-12, **given)
    nudged = gs.solve(graph, y + 1e-6 * (y - fit.beta), lambdas, tol=1e-12, **given)
    expected = fit.beta + (nudged.beta - fit.beta) / 1e-6
    assert np.abs(expected - fit.beta).max() > 0.05
    np.testing.assert_allclose(gs.debias(fit, y, **given), expected, atol=1e-4)


def test_denoise_restores_the_height_of_a_jump():
    truth = np.zeros((40, 40))
    truth[5:15, 5:15] = truth[22:32, 20:30] = 1
    y = truth + 0.3 * np.random.default_rng(1).standard_normal(truth.shape)
    fits = [gs.denoise(y, estimator="lasso", debias=on).to_image() for on in (False, True)]
    shrunk, restored = (fit[truth == 1].mean() - fit[truth == 0].mean() for fit in fits)
    assert abs(restored - 1) < (1 - shrunk) / 2
