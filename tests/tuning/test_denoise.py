import networkx as nx
import numpy as np
import pandas as pd
import pytest

import graph_slope as gs
from graph_slope.tuning import risk
from graph_slope.tuning.penalised import Penalised
from graph_slope.tuning.sample import Sample
from graph_slope.weights import lasso_weight, slope_weights

GRID = gs.Graph.grid((40, 40))
U, V = np.indices(GRID.shape).reshape(2, -1) / 40
STEPS = 1.0 * (np.hypot(U - 0.35, V - 0.4) < 0.25) + 2.0 * ((U > 0.7) & (V > 0.5))
SMOOTH = np.sin(5 * U) * np.cos(3 * V + 0.1)
NOISE = np.random.default_rng(0).standard_normal(GRID.n_nodes)


def error(fit, truth, a=1):
    return np.mean(a * (fit.beta - truth) ** 2)


def least_error(y, truth, sigma, a=None):
    """By brute force, over both estimators."""
    fits = (
        gs.solve(GRID, y, weights(GRID, sigma, alpha), observation_weights=a, tol=1e-6)
        for weights in (lasso_weight, slope_weights)
        for alpha in np.geomspace(0.08, 1, 14)
    )
    return min(error(fit, truth, 1 if a is None else a) for fit in fits)


@pytest.mark.parametrize(
    ("truth", "sigma"), [(STEPS, 0.2), (STEPS, 0.8), (SMOOTH, 0.1), (SMOOTH, 0.04)]
)
def test_the_fit_is_near_the_best_and_exact(truth, sigma):
    y = truth + sigma * NOISE
    fit = gs.denoise(GRID, y)
    assert fit.sigma == pytest.approx(sigma, rel=0.12)
    assert error(fit, truth) < 1.1 * least_error(y, truth, sigma)
    assert fit.risk in fit.path.query("estimator == @fit.estimator")["risk"].tolist()
    if fit.estimator == "laplacian":
        np.testing.assert_allclose(fit.beta, gs.laplacian_smoothing(GRID, y, fit.lambdas))
    elif fit.estimator in ("lasso", "slope"):
        np.testing.assert_allclose(fit.beta, gs.solve(GRID, y, fit.lambdas).beta, atol=1e-9)
        weights = {"lasso": lasso_weight, "slope": slope_weights}[fit.estimator]
        np.testing.assert_allclose(fit.lambdas, weights(GRID, fit.sigma, fit.scale))


def test_either_estimator_can_win_or_be_asked_for():
    assert gs.denoise(GRID, STEPS + 0.2 * NOISE).estimator == "adaptive"
    y = SMOOTH + 0.1 * NOISE
    assert gs.denoise(GRID, y).estimator in ("slope", "laplacian")
    for name in ("lasso", "slope_mc", "laplacian"):
        fit = gs.denoise(GRID, y, estimator=name)
        assert {fit.estimator, *fit.path["estimator"]} == {name}
        assert error(fit, SMOOTH) < 0.1**2 / 2
    own = gs.denoise(GRID, y, estimator=7 * slope_weights(GRID, 1, 1))
    np.testing.assert_allclose(own.beta, gs.denoise(GRID, y, estimator="slope").beta, atol=1e-6)


@pytest.mark.parametrize("weights", [lasso_weight, slope_weights])
def test_sure_is_unbiased_with_weights_and_gaps(weights):
    rng, graph = np.random.default_rng(1), gs.Graph.grid((12, 12))
    graph = gs.Graph.from_edges(graph.edges, weights=rng.uniform(0.5, 2, graph.n_edges))
    a = rng.choice([0, 0.5, 2], 144, p=[0.1, 0.6, 0.3])
    a /= a[a > 0].mean()
    truth, lambdas, excess = np.arange(144) // 50, np.atleast_1d(weights(graph, 0.5, 0.15)), []
    for _ in range(150):
        noise = 0.5 * rng.standard_normal(144) / np.sqrt(np.where(a > 0, a, np.nan))
        sample, candidate = Sample(graph, truth + noise, a, 0.5), Penalised("custom", lambdas)
        strength = lambdas[0] / candidate.lambdas(sample, 1)[0]
        score = risk.Stein(sample)(candidate, strength, None)
        fit = gs.solve(graph, truth + noise, lambdas.squeeze(), observation_weights=a)
        luck = np.nanmean(a * noise**2) - 0.25
        excess.append(
            (0.25 * score.loss - np.sum(a * (fit.beta - truth) ** 2)) / sample.size - luck
        )
    assert abs(np.mean(excess)) < 3 * np.std(excess) / np.sqrt(150) < 0.008


def test_observation_weights_are_precisions():
    a = np.random.default_rng(2).choice([1.0, 25.0], GRID.n_nodes)
    y = STEPS + NOISE / np.sqrt(a)
    fit = gs.denoise(GRID, y, observation_weights=a)
    assert fit.sigma == pytest.approx(1, rel=0.1)
    assert error(fit, STEPS, a) < 1.15 * least_error(y, STEPS, 5, a)
    assert error(fit, STEPS) < 0.7 * error(gs.denoise(GRID, y), STEPS)


@pytest.mark.parametrize(("offset", "unit"), [(1e9, 1), (0, 1e-200), (0, -1e100)])
def test_units_do_not_matter(offset, unit):
    y, ones = STEPS + 0.4 * NOISE, np.ones(GRID.n_edges)
    plain = gs.denoise(GRID, y)
    moved = gs.denoise(
        GRID, offset + unit * y, edge_weights=1e3 * ones, observation_weights=4 + 0 * y
    )
    np.testing.assert_allclose((moved.beta - offset) / unit, plain.beta, atol=1e-5)
    assert moved.sigma / abs(unit) == pytest.approx(2 * plain.sigma, rel=1e-3)


@pytest.mark.parametrize("truth", [STEPS, SMOOTH, U, 0 * U], ids=["steps", "field", "ramp", "flat"])
def test_a_clean_signal_is_unchanged(truth):
    fit = gs.denoise(GRID, truth)
    np.testing.assert_array_equal(fit.beta, truth)
    assert (fit.sigma, fit.criterion, len(fit.path)) == (0, "none", 0)


def test_pure_noise_is_flattened():
    assert error(gs.denoise(GRID, NOISE), 0) < 0.01


@pytest.mark.parametrize("sigma", [None, 0.3])
def test_sparse_counts_are_not_clean(sigma):
    rates = 0.02 + 0.15 * STEPS
    counts = np.random.default_rng(3).poisson(rates)
    fit = gs.denoise(GRID, counts, sigma=sigma)
    assert fit.criterion == "cv"
    assert error(fit, rates) < 0.2 * np.mean((counts - rates) ** 2)


def test_rare_errors_among_many_steps_are_not_clean():
    rng = np.random.default_rng(6)
    truth = np.kron(rng.integers(0, 4, (4, 4)), np.ones((10, 10))).ravel()
    y = truth + rng.choice([-1, 0, 1], GRID.n_nodes, p=[0.02, 0.96, 0.02])
    assert error(gs.denoise(GRID, y), truth) < 0.8 * np.mean((y - truth) ** 2)


def test_rounding_does_not_pass_for_fusion():
    truth = 40 * SMOOTH
    y = np.round(truth + 1.5 * NOISE)
    assert error(gs.denoise(GRID, y), truth) < 1.15 * least_error(y, truth, 1.5)


@pytest.mark.parametrize("kind", ["few hot spots", "many hot spots", "small regions"])
def test_spikes_in_the_signal_are_not_heavy_tails(kind):
    rng = np.random.default_rng(5)
    if share := {"few hot spots": 0.02, "many hot spots": 0.15}.get(kind):
        truth = 1.0 * (rng.random(GRID.n_nodes) < share)
    else:
        truth = rng.normal(size=GRID.n_nodes)[GRID.components(rng.random(GRID.n_edges) < 0.4)]
    fit = gs.denoise(GRID, truth + 0.05 * NOISE)
    assert fit.criterion == "sure"
    assert error(fit, truth) < 0.05**2


def test_an_outlier_in_a_smooth_field_is_not_taken_for_its_noise():
    truth = SMOOTH + 30 * (np.arange(GRID.n_nodes) == 820)
    assert gs.denoise(GRID, truth + 0.1 * NOISE, estimator="slope").sigma < 0.11


@pytest.mark.parametrize("criterion", ["sure", "cv"])
@pytest.mark.parametrize("hidden", ["random", "chequered"])
def test_missing_values_are_filled(criterion, hidden):
    gaps = np.roll(NOISE, 7) > 0.5 if hidden == "random" else np.round(40 * (U + V)) % 2 == 1
    fit = gs.denoise(GRID, np.where(gaps, np.nan, STEPS + 0.3 * NOISE), criterion=criterion)
    assert np.mean((fit.beta - STEPS)[gaps] ** 2) < 0.3**2 / 2
    assert fit.sigma == pytest.approx(0.3, rel=0.2)


def test_a_ragged_graph_warns_once():
    graph = nx.path_graph(60)
    graph.add_edge("blind", "too")
    graph.add_node("alone")
    y = dict(enumerate(NOISE[:60])) | {"blind": None, "too": np.nan, "alone": 50}
    with pytest.warns(gs.UnobservedWarning, match="'blind'") as caught:
        beta = gs.denoise(graph, y, criterion="cv").to_pandas()
    assert len(caught) == 1
    assert beta[["alone", "blind"]].tolist() == pytest.approx([50, np.nan], nan_ok=True)
    assert beta.iloc[:60].std() < 0.5


def test_signals_are_tuned_apart():
    y = pd.DataFrame({"steps": STEPS + NOISE, "field": 100 * SMOOTH + 10 * NOISE, "clean": U})
    fit = gs.denoise(GRID, y)
    for s, name in enumerate(y):
        alone = gs.denoise(GRID, y[name])
        np.testing.assert_array_equal(fit.to_pandas()[name], alone.beta)
        assert (fit.sigma[s], fit.estimator[s]) == (alone.sigma, alone.estimator)
    assert set(fit.path["signal"]) == {"steps", "field"}


def test_sigmas_follow_the_signals_names():
    y = pd.DataFrame({"a": NOISE, "b": 10 * NOISE})
    for sigma in ({"b": 10, "a": 1}, y.std().round()[::-1]):
        assert gs.denoise(GRID, y, sigma=sigma, estimator="lasso").sigma.tolist() == [1, 10]
    with pytest.raises(ValueError, match="no value for the signal 'a'"):
        gs.denoise(GRID, y, sigma={"b": 10, "A": 1})


def test_an_image_comes_alone():
    y = STEPS + 0.3 * NOISE
    image = gs.denoise(y.reshape(40, 40)).to_image()
    np.testing.assert_array_equal(image, gs.denoise(GRID, y).beta.reshape(40, 40))


@pytest.mark.parametrize("criterion", ["sure", "cv"])
@pytest.mark.parametrize("estimator", ["auto", "slope", "slope_mc"])
@pytest.mark.parametrize(
    ("edges", "y"),
    [
        ([], [3]),
        ([], [1, 2]),
        ([(0, 1)], [True, False]),
        ([(0, 1)], [1, np.nan]),
        ([(0, 1), (1, 2)], [1, 5, 2]),
        ([(0, 1), (1, 2)], [1, np.nan, 2]),
    ],
)
def test_the_smallest_graphs(edges, y, estimator, criterion):
    graph = gs.Graph.from_edges(edges, len(y))
    fit = gs.denoise(graph, y, estimator=estimator, criterion=criterion, debias=True)
    y = np.array(y, float)
    assert np.nanmin(y) - 1e-6 <= fit.beta.min() <= fit.beta.max() <= np.nanmax(y) + 1e-6
    assert fit.beta[~np.isnan(y)].mean() == pytest.approx(np.nanmean(y))


def test_progress_shows_only_if_wanted(capsys):
    gs.denoise(NOISE)
    assert not capsys.readouterr().err
    gs.denoise(NOISE, progress=True)
    assert "denoising" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sigma": -1}, "sigma must be ≥ 0"),
        ({"sigma": [1, 2]}, "one per signal"),
        ({"estimator": "ridge"}, "estimator must be one of"),
        ({"estimator": np.arange(GRID.n_edges)}, "must not increase"),
        ({"estimator": 0}, "not all be 0"),
        ({"criterion": "aic"}, "criterion must be one of"),
        ({"y": None}, "y is missing"),
    ],
)
def test_bad_options_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        gs.denoise(GRID, **{"y": NOISE, **arguments})
