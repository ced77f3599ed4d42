"""The adaptive estimator: its segmentation, its risk estimate and its certificate."""

from itertools import product

import networkx as nx
import numpy as np
import pytest

import graph_slope as gs
from graph_slope._kernels.adjacency import adjacency_of
from graph_slope.segmentation.merging import merge_regions
from graph_slope.segmentation.propagation import CHOICES, Choices, spread_labels, sweep
from graph_slope.segmentation.readings import Readings
from graph_slope.segmentation.segmenting import Segmentation
from graph_slope.tuning import adaptive
from graph_slope.tuning.adaptive import Adaptive, Analysis
from graph_slope.tuning.risk import Stein
from graph_slope.tuning.sample import Sample

R = np.random.default_rng
GRID = gs.Graph.grid((30, 30))
ROW, COLUMN = np.indices(GRID.shape).reshape(2, -1)
DISCS = 1.0 * ((np.hypot(ROW - 8, COLUMN - 9) < 6) | (np.hypot(ROW - 21, COLUMN - 20) < 7))
BLOCKS = R(0).permutation(9)[ROW // 10 * 3 + COLUMN // 10] / 2


def error(fit, truth):
    return np.mean((fit.beta - truth) ** 2)


def test_messages_give_the_exact_posterior_on_a_tree():
    graph, rng = gs.Graph.from_edges([(0, 1), (1, 2), (1, 3), (3, 4), (3, 5)]), R(0)
    adjacency, start = adjacency_of(6, *graph.ends), np.array([0, 0, 1, 2, 2, 1])
    choices = Choices(np.full((6, CHOICES), -1), np.full((10, CHOICES), CHOICES, np.uint8))
    choices.labels[:, 0] = start
    spread_labels(adjacency, np.resize(np.arange(6) * CHOICES, 6 * CHOICES), choices)
    likelihood, c, arcs = rng.random((6, 3)), rng.uniform(0.5, 2, 5), np.empty(10)
    arcs[adjacency.arcs] = arcs[adjacency.twins[adjacency.arcs]] = c
    by_slot = np.take_along_axis(likelihood, choices.labels.clip(0), axis=1)
    messages, beliefs = np.zeros((2, 10, CHOICES + 1), np.float32), np.empty((6, CHOICES))
    for k in range(6):
        buffers = (messages[k % 2], messages[1 - k % 2], beliefs, np.empty((2, CHOICES)))
        sweep(adjacency, choices, arcs, np.expm1(arcs), by_slot, *buffers)

    exact = np.zeros((6, 3))
    for labels in map(np.array, product(range(3), repeat=6)):
        prior = np.exp(c @ (graph.differences(labels) == 0))
        exact[range(6), labels] += prior * likelihood[range(6), labels].prod()
    expected = np.take_along_axis(exact / exact[0].sum(), choices.labels[:, :3], axis=1)
    np.testing.assert_allclose(beliefs[:, :3], expected, atol=1e-6)


@pytest.mark.parametrize(("excess", "regions"), [(-0.01, 1), (0.01, 2)])
def test_a_boundary_stays_if_it_gains_its_price(excess, regions):
    graph, halves = gs.Graph.grid((40,)), np.arange(40) // 20
    price = 40 / 78 + 5 + np.log(20 / 10)  # its length, the toll, and the places for its size
    y = halves * np.sqrt(2 * (price + excess) / 10)
    data = Readings(graph, y, np.ones(40), 1.0, "gaussian", 40)
    assert merge_regions(data, halves).max() + 1 == regions


@pytest.mark.parametrize("estimator", ["auto", "adaptive"])
@pytest.mark.parametrize("shape", [(300,), (20, 20)])
def test_two_halves_come_back_as_two_means(shape, estimator):
    graph = gs.Graph.grid(shape)
    half = np.arange(graph.n_nodes) * 2 // graph.n_nodes
    y = 10 * half + R(1).standard_normal(len(half))
    fit = gs.denoise(graph, y, estimator=estimator)
    np.testing.assert_array_equal(fit.regions, half)
    np.testing.assert_allclose(fit.beta[[0, -1]], [y[half == 0].mean(), y[half == 1].mean()])


@pytest.mark.parametrize("estimator", ["auto", "adaptive"])
def test_the_nile_changes_once(estimator):
    nile = pytest.importorskip("statsmodels.datasets.nile").load().data
    fit = gs.denoise(nile.set_index("year")["volume"], estimator=estimator).to_pandas()
    assert fit.index[1:][np.diff(fit) != 0].tolist() == [1899]


@pytest.mark.parametrize(("truth", "sigma", "gain"), [(DISCS, 0.2, 4), (BLOCKS, 0.15, 2.5)])
def test_the_default_is_far_better_than_any_graph_lasso(truth, sigma, gain):
    y = truth + sigma * R(2).standard_normal(900)
    best = min(error(gs.solve(GRID, y, w * sigma / 900), truth) for w in np.geomspace(0.2, 3, 12))
    assert error(gs.denoise(GRID, y), truth) < best / gain


def test_soft_boundaries_lower_the_error_where_they_are_uncertain():
    truth = np.tile(DISCS.reshape(30, 30), (2, 2))
    y = truth + 0.5 * R(3).standard_normal(truth.shape)
    sharp, soft = (gs.denoise(y, estimator=name) for name in ("adaptive", "adaptive_soft"))
    assert sharp.regions.max() < 12
    assert error(soft, truth.ravel()) < 0.9 * error(sharp, truth.ravel())
    assert gs.denoise(y).estimator == "adaptive_soft"


def test_the_degrees_of_freedom_count_the_choice_of_boundaries():
    measured, true = [], []
    for seed in range(20):
        noise = 0.4 * R(seed).standard_normal(900)
        scorer = Stein(Sample(GRID, DISCS + noise, np.ones(900), 0.4))
        score = scorer(Adaptive("adaptive_soft", soft=True), 1.0, None)
        measured.append(score.df)
        true.append((score.starts[0].fit.beta - DISCS) @ noise / 0.4**2)
    assert np.mean(true) > 20  # for three regions
    assert np.mean(measured) == pytest.approx(np.mean(true), rel=0.25)


def test_the_gap_certifies_the_fit_to_the_posterior_mean():
    sample = Sample(GRID, DISCS + 0.4 * R(4).standard_normal(900), np.ones(900), 0.4)
    fit = Adaptive("adaptive", soft=False).fit(sample, 1.0, None, final=True).fit
    residuals = Analysis(sample).mean - fit.beta
    assert np.abs(residuals).max() > 0.1
    np.testing.assert_allclose(GRID.incidence.T @ (fit.dual * ~fit.support), residuals, atol=1e-8)
    assert np.abs(fit.dual).max() <= 900 * fit.lambdas * (1 + 1e-12)
    assert fit.converged
    assert fit.gap < 1e-9


def kinds_of_data():
    rng = R(5)
    a = rng.choice([0.2, 1, 5], 900)
    y = BLOCKS + 0.2 * rng.standard_normal(900)
    weighted = BLOCKS + 0.2 * rng.standard_normal(900) / np.sqrt(a)
    yield pytest.param(y, {}, BLOCKS, id="plain")
    yield pytest.param(np.where(rng.random(900) < 0.2, np.nan, y), {}, BLOCKS, id="gaps")
    yield pytest.param(weighted, {"observation_weights": a}, BLOCKS, id="weights")
    rate, people = 0.02 + 0.1 * DISCS, rng.integers(20, 200, 900)
    for family, cases in (
        ("poisson", rng.poisson(rate * people)),
        ("binomial", rng.binomial(people, rate)),
    ):
        yield pytest.param(cases, {"family": family, "exposure": people}, rate, id=family)


@pytest.mark.parametrize(("y", "options", "truth"), list(kinds_of_data()))
def test_it_beats_graph_lasso_in_any_order_of_the_nodes(y, options, truth):
    fit = gs.denoise(GRID, y, estimator="adaptive_soft", **options)
    assert error(fit, truth) < error(gs.denoise(GRID, y, estimator="lasso", **options), truth)
    order = R(6).permutation(900)
    graph = gs.Graph.from_edges(R(7).permutation(np.argsort(order)[GRID.edges]))
    moved = {name: v if isinstance(v, str) else v[order] for name, v in options.items()}
    again = gs.denoise(graph, y[order], estimator="adaptive_soft", **moved)
    np.testing.assert_allclose(again.beta, fit.beta[order], atol=1e-5 * np.ptp(truth))


def test_pure_noise_is_one_region():
    fits = [gs.denoise(R(k).standard_normal((10, 10)), estimator="adaptive") for k in range(20)]
    assert sum(fit.regions.max() == 0 for fit in fits) >= 18


def test_a_hub_and_an_unobserved_island_do_no_harm():
    graph = gs.Graph.from_edges([*nx.star_graph(2000).edges, (2001, 2002)])
    y = np.append(R(8).standard_normal(2001), [np.nan, np.nan])
    y[1:21] += 12
    with pytest.warns(gs.UnobservedWarning):
        beta = gs.denoise(graph, y, sigma=1, estimator="adaptive").beta
    assert np.isnan(beta[2001:]).all()
    assert beta[1:21].min() > 9
    assert np.mean(beta[21:2001] ** 2) < 0.05


@pytest.mark.parametrize(
    ("distance", "step", "regions"), [(3.9, 0.009, 1), (4.1, 0.009, 3), (4.1, 0.011, 101)]
)
def test_a_soft_fit_is_one_that_can_be_told_from_the_sharp(distance, step, regions, monkeypatch):
    # One node stands out, and steps of under σ/100 are no boundaries.
    mean = step * (np.arange(101) % 2)
    mean[50] = distance
    found = Segmentation(np.zeros(101, np.int64), mean, 1.0, None)
    monkeypatch.setattr(adaptive, "segment", lambda *_: found)
    sample = Sample(gs.Graph.grid((101,)), mean, np.ones(101), 1.0)
    fit = Adaptive("adaptive_soft", soft=True).fit(sample, 1.0, None).fit
    assert fit.regions.max() + 1 == regions


@pytest.mark.parametrize(("n", "nudges"), [(100, 4), (7999, 3), (8000, 2)])
def test_smaller_graphs_are_nudged_more_often(n, nudges, monkeypatch):
    shown = []

    def identity(graph, y, *_):
        shown.append(y)
        return Segmentation(np.arange(n), y, 0.0, None)

    monkeypatch.setattr(adaptive, "segment", identity)
    sample = Sample(gs.Graph.grid((n,)), R(0).standard_normal(n), np.ones(n), 2.0)
    np.testing.assert_allclose(Analysis(sample).leverage(sample, sample.y), 1)
    np.testing.assert_allclose(np.abs(shown[1:] - sample.y), np.full((nudges, n), 0.6))


@pytest.mark.parametrize(("least", "df"), [(0, 200 + 15), (300, 300 + 15)])
def test_an_overreacting_fit_is_charged_for_it(least, df, monkeypatch):
    def doubled(graph, y, *_):
        return Segmentation(np.arange(100), 2 * y, least, None)

    monkeypatch.setattr(adaptive, "segment", doubled)
    sample = Sample(gs.Graph.grid((100,)), R(0).standard_normal(100), np.ones(100), 1.0)
    np.testing.assert_allclose(Analysis(sample).leverage(sample, 2 * sample.y).sum(axis=1), df)
