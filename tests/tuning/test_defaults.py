"""What must hold when nothing is said of the noise."""

import re
import tracemalloc
import warnings
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

import graph_slope as gs
from graph_slope.tuning import pieces
from graph_slope.tuning.noise import estimate_noise

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
R = np.random.default_rng
GRID = gs.Graph.grid((20, 20))
HALVES = np.repeat([0.0, 3], 200)


@pytest.mark.parametrize(
    ("kind", "family", "share"),
    [
        ("counts with hot spots", "poisson", 1),
        ("counts with weekly peaks", "poisson", 1),
        ("counts, uneven populations", "poisson", 1.1),
        ("the same, and one of 300", "poisson", 0.1),
        ("the same, and one of −9999", "poisson", 0.1),
        ("overdispersed counts", "poisson", 0.15),
        ("counts per length", "poisson", 0.15),
        ("yes or no", "binomial", 0.15),
        ("rounded, and one of −999", "gaussian", 0.1),
        ("spots at ±10σ", "gaussian", 0.3),
        ("a black bar", "gaussian", 0.06),
        ("a disc on exact zeros", "gaussian", 0.02),
        ("values floored at 0", "gaussian", 0.12),
        ("enlarged twice", "gaussian", 0.1),
        ("half forward-filled", "gaussian", 0.25),
        ("a clean wave", "none", 0),
        ("a clean infection", "none", 0),
        ("one jump", "gaussian", 0.08),
        ("t₃ noise on a path", "robust", 0.15),
        ("exponential noise", "robust", 0.1),
        ("noise 3.5 times as strong in a disc", "gaussian", 0.1),
        ("speckle, four times as strong on one half", "robust", 0.03),
        ("noise 10 times as strong on half a path", "gaussian", 0.06),
        ("uneven noise, half missing", "gaussian", 0.2),
        ("an epidemic's daily cases", "poisson", 0.2),
        ("spots at 8σ on a path", "gaussian", 0.3),
        ("20% noise on patches", "gaussian", 0.5),
        ("10% noise on a growing series", "gaussian", 0.2),
        ("a camera's shot and read noise", "gaussian", 0.45),
        ("counts round a hub", "poisson", 1.1),
        ("a steep trend", "gaussian", 0.2),
    ],
)
def test_the_noise_is_recognised_and_removed(kinds, kind, family, share):
    case = kinds.DESIGN[kind](R(0))
    fit = gs.denoise(case.graph, case.y, observation_weights=case.a)
    assert fit.family == family
    assert case.error(fit.beta) <= share * case.error(case.y)
    assert fit.risk >= 0


def test_clean_patches_of_any_sizes_are_unchanged(kinds):
    for case in (kinds.DESIGN["clean patches"](R(seed)) for seed in range(20)):
        np.testing.assert_array_equal(gs.denoise(case.graph, case.y).beta, case.y)


def test_jumps_on_half_of_the_edges_are_not_noise(kinds):
    for case in (kinds.DESIGN["0/1 round a hub"](R(seed)) for seed in range(4)):
        assert case.error(gs.denoise(case.graph, case.y).beta) < 1.1 * case.error(case.y)


@pytest.mark.parametrize("value", [-3.4e38, 1e20, 1e4])
@pytest.mark.parametrize("estimator", ["auto", "lasso", "laplacian"])
def test_a_wild_value_is_as_good_as_missing(value, estimator):
    y, wild = 100 + HALVES + R(1).normal(size=400), np.arange(400) == 70
    fit = gs.denoise(GRID, np.where(wild, value, y), estimator=estimator)
    without = gs.denoise(GRID, np.where(wild, np.nan, y), estimator=estimator)
    np.testing.assert_allclose(fit.beta, np.where(wild, value, without.beta))
    assert "One value is far from all others" in fit.noise


@pytest.mark.parametrize(("places", "height", "kept"), [(1, 35, 0), (8, 35, 8), (1, 1e9, 1)])
def test_heavy_tails_explain_one_tall_spike_but_not_many(places, height, kept):
    y = R(1).standard_t(3, 400)
    y[7 : 53 * places : 53] = height
    fit = gs.denoise(GRID, y)
    assert (fit.family, np.sum(fit.beta == height)) == ("robust", kept)


def test_parallel_edges_do_not_change_the_noise():
    doubled = gs.Graph.from_edges([*GRID.edges, *GRID.edges[::2]], parallel_edges="keep")
    y = HALVES + R(1).normal(size=400)
    assert gs.denoise(doubled, y).sigma == pytest.approx(gs.denoise(GRID, y).sigma)


def test_a_wild_island_harms_nothing():
    graph, y = gs.Graph.from_edges(GRID.edges, 401), np.sin(np.arange(400) // 20 / 3)
    y += 0.2 * R(1).normal(size=400)
    beta = gs.denoise(graph, [*y, 1e38]).beta
    assert beta[-1] == 1e38
    np.testing.assert_allclose(beta[:-1], gs.denoise(GRID, y).beta, atol=0.1)


def shuffled(case, rng):
    order, rows = rng.permutation(len(case.y)), rng.permutation(case.graph.n_edges)
    graph = gs.Graph.from_edges(np.argsort(order)[case.graph.edges[rows]], len(order))
    a = None if case.a is None else case.a[order]
    return gs.denoise(graph, case.y[order], observation_weights=a).beta[np.argsort(order)]


@pytest.mark.parametrize(
    "kind",
    [
        "one jump",
        "counts on two halves",
        "sparse counts",
        "rounded, and one of −999",
        "half forward-filled",
        "a field on 1,000 points",
        "0/1 round a hub",
        "t₃ noise on a path",
        "speckle, four times as strong on one half",
        "a walk rougher than its noise",
        "20% noise on patches",
        "90% missing",
    ],
)
def test_the_order_of_nodes_and_edges_does_not_matter(kinds, kind):
    case = kinds.DESIGN[kind](R(2))
    fit = gs.denoise(case.graph, case.y, observation_weights=case.a)
    np.testing.assert_allclose(shuffled(case, R(3)), fit.beta, atol=1e-5)


@pytest.mark.parametrize(
    "kind",
    ["a photograph, σ = 0.1", "a field on a grid, σ = 0.5"],
)
def test_pieces_tune_as_well_as_the_whole_in_any_order(kinds, kind, monkeypatch):
    case = kinds.DESIGN[kind](R(2))
    whole = gs.denoise(case.graph, case.y)
    monkeypatch.setattr(pieces, "PILOT", 2000)
    monkeypatch.setattr(pieces, "PIECES", 16)
    fit = gs.denoise(case.graph, case.y)
    assert case.error(fit.beta) < 1.1 * case.error(whole.beta)
    np.testing.assert_allclose(shuffled(case, R(3)), fit.beta, atol=1e-5)


@pytest.mark.parametrize("shape", [(50,), (10, 10)])
def test_pure_noise_comes_back_flat(shape):
    fits = [gs.denoise(R(seed).normal(size=shape)) for seed in range(40)]
    assert sum(fit.regions.max() == 0 for fit in fits) >= 34  # 90%, less its sampling error


@pytest.mark.parametrize("y", [HALVES + R(4).normal(size=400), R(4).poisson(1 + HALVES), HALVES])
def test_a_stated_sigma_is_obeyed(y):
    slight, great = (gs.denoise(GRID, y, sigma=sigma) for sigma in (1e-4, 1e3))
    assert (slight.sigma, great.sigma) == (1e-4, 1e3)
    np.testing.assert_allclose(slight.beta, y, atol=1e-3)
    assert np.ptp(great.beta) < 1e-3


def test_an_image_enlarged_three_times_is_denoised_but_a_chessboard_stays(kinds):
    case = kinds.DESIGN["enlarged three times"](R(0))
    assert case.error(gs.denoise(case.graph, case.y).beta) < 0.2 * case.error(case.y)
    board = np.kron(np.indices((12, 12)).sum(axis=0) % 2, np.ones((3, 3)))
    np.testing.assert_array_equal(gs.denoise(board).to_image(), board)


def test_two_levels_on_a_few_points_are_not_noise():
    for rng in map(R, range(8)):
        points = rng.random((32, 2))
        truth = np.hypot(*(points - 0.5).T) < 0.3
        fit = gs.denoise(gs.Graph.from_points(points), truth + 0.15 * rng.normal(size=32))
        assert np.mean((fit.beta - truth) ** 2) < 0.15**2 / 2


@pytest.mark.parametrize(("name", "sigma"), [("camera", 0.02), ("coins", 0.02), ("grass", 0.03)])
def test_a_photographs_texture_is_not_taken_for_noise(name, sigma):
    image = getattr(pytest.importorskip("skimage.data"), name)() / 255
    truth = image[:100, :100] if name == "grass" else image[::4, ::4]
    fit = gs.denoise(truth + sigma * R(0).normal(size=truth.shape))
    assert fit.family == "gaussian"
    assert np.mean((fit.to_image() - truth) ** 2) < 0.9 * sigma**2


@pytest.mark.parametrize("sigma", [0.1, 0.4])
def test_a_rough_walk_is_no_worse_for_being_denoised(sigma):
    truths = R(0).normal(size=(8, 300)).cumsum(axis=1)
    fits = [gs.denoise(y).beta for y in truths + sigma * R(1).normal(size=truths.shape)]
    assert np.mean((fits - truths) ** 2) < 1.1 * sigma**2


def test_stronger_noise_is_measured_and_reported_unless_it_is_said_to_be_gaussian():
    y = HALVES + np.where(np.arange(400) % 20 < 10, 0.25, 1) * R(2).normal(size=400)
    fit = gs.denoise(GRID, y)
    assert fit.sigma == pytest.approx(0.25, rel=0.2)
    assert 3 < float(re.search(r"up to (\S+) times as strong", fit.noise)[1]) < 5
    for told in ({"family": "gaussian"}, {"sigma": 1}):
        assert "times as strong" not in gs.denoise(GRID, y, **told).noise


def test_a_zone_that_is_quiet_by_luck_does_not_make_the_others_noisy(kinds):
    for seed in range(40):
        case = kinds.infected(kinds.sparse_mesh(), 0.025, R(seed))
        assert estimate_noise(case.graph, case.y).strength.max() == 1


def test_lone_nodes_of_another_level_outlast_heavy_tails():
    truth = 100 * HALVES
    truth[7:200:23] = 300
    fits = [gs.denoise(GRID, truth + R(seed).standard_t(3, 400)) for seed in range(5)]
    assert "robust" in {fit.family for fit in fits}
    assert min(fit.beta[7:200:23].min() for fit in fits) > 280


def test_a_textured_part_is_not_taken_for_stronger_noise():
    texture = np.kron(R(3).normal(size=(20, 10)), np.ones((2, 2)))
    truth = np.hstack([np.zeros((40, 20)), texture])
    fit = gs.denoise(truth + 0.1 * R(4).normal(size=truth.shape))
    assert np.mean((fit.to_image() - truth) ** 2) < 0.1**2


@pytest.mark.parametrize("kind", ["a photograph, σ = 0.1", "noise 3.5 times as strong in a disc"])
def test_a_second_core_changes_nothing_on_one_large_signal(kinds, kind, monkeypatch):
    monkeypatch.setattr(pieces, "PILOT", 2000)
    case = kinds.DESIGN[kind](R(2))
    one, two = (gs.denoise(case.graph, case.y, threads=threads) for threads in (1, 2))
    np.testing.assert_array_equal(one.beta, two.beta)
    assert one.path.equals(two.path)


def test_graph_slope_is_not_tried_where_most_nodes_are_unobserved():
    y = np.sin(np.arange(3000) / 40) + 0.1 * R(0).normal(size=3000)
    assert "slope" in set(gs.denoise(y).path["estimator"])
    y[R(1).random(3000) < 0.6] = np.nan
    assert "slope" not in set(gs.denoise(y).path["estimator"])


def test_copies_are_denoised_with_a_stated_sigma(kinds):
    case = kinds.DESIGN["enlarged three times"](R(0))
    assert case.error(gs.denoise(case.graph, case.y, sigma=0.5).beta) < 0.2 * case.error(case.y)


def test_gaps_in_a_block_without_noise_take_its_value():
    y = np.where(HALVES > 0, HALVES + R(5).normal(size=400), 0)
    y[45] = np.nan
    np.testing.assert_allclose(gs.denoise(GRID, y).beta[:200], 0, atol=1e-9)


@pytest.mark.parametrize("sigma", [0, 0.3])
def test_robust_removes_the_spikes_that_the_default_keeps(sigma):
    y = HALVES + sigma * R(6).normal(size=400)
    y[7::53] += 30
    assert gs.denoise(GRID, y).beta[7::53].min() > 25
    fit = gs.denoise(GRID, y, family="robust")
    assert np.abs(fit.beta - HALVES).max() < 1


@pytest.mark.parametrize(("graph", "seen"), [("star", 1), ("grid", 0.03)])
def test_memory_is_in_proportion(graph, seen):
    star = gs.Graph.from_networkx(nx.star_graph(9999))
    graph = star if graph == "star" else gs.Graph.grid((100, 100))
    y = np.where(R(7).random(10_000) < seen, R(8).normal(size=10_000), np.nan)
    gs.denoise(graph, y)  # Compiling takes memory of its own.
    tracemalloc.start()
    fit = gs.denoise(graph, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3000 * graph.n_edges
    assert np.mean(fit.beta**2) < 0.05


def test_threads_change_no_result_and_no_global_state():
    y = HALVES[:, None] + R(9).normal(size=(400, 4))
    alone = gs.denoise(GRID, y, threads=1).beta
    filters, state = warnings.filters[:], np.random.get_state()[1].copy()  # noqa: NPY002
    np.testing.assert_array_equal(gs.denoise(GRID, y, threads=3).beta, alone)
    with ThreadPoolExecutor(4) as pool:
        betas = list(pool.map(lambda column: gs.denoise(GRID, column).beta, y.T))
    np.testing.assert_array_equal(np.transpose(betas), alone)
    assert warnings.filters == filters
    np.testing.assert_array_equal(np.random.get_state()[1], state)  # noqa: NPY002


def test_a_small_problem_does_not_call_graph_slope():
    y = np.sin(np.arange(100) / 9) + 0.3 * R(10).normal(size=100)
    assert "slope" not in set(gs.denoise(y).path["estimator"])


@pytest.mark.filterwarnings("ignore::graph_slope.UnobservedWarning")
@pytest.mark.parametrize("seed", range(60))
def test_any_small_input_gets_a_fit_within_its_range(seed):
    rng = R([11, seed])
    n = int(rng.choice([1, 2, 3, 8, 35, 60]))
    edges = rng.integers(n, size=(int(n * rng.choice([0, 0.4, 1.5, 8])), 2))
    graph = gs.Graph.from_edges(edges, n, weights=rng.lognormal(size=len(edges)))
    counts = 1.0 * rng.poisson(rng.choice([0, 0.1, 3, 1e7]), n)
    exposure = counts + rng.integers(0, 3, n)
    y, options = [
        (rng.standard_cauchy(n), {"family": rng.choice(["auto", "gaussian", "robust"])}),
        (rng.normal(size=n).round(), {"sigma": 1, "observation_weights": rng.integers(0, 3, n)}),
        (counts, {"criterion": rng.choice(["auto", "sure", "cv"])}),
        (counts, {"family": "poisson", "exposure": exposure}),
        (counts, {"family": "binomial", "exposure": exposure}),
    ][seed % 5]
    y[rng.random(n) < rng.choice([0, 0, 0.5, 1])] = np.nan
    fit = gs.denoise(graph, y, **options)
    seen = np.isfinite(fit.observed) & (options.get("observation_weights", 1) > 0)
    assert np.isfinite(fit.beta[seen]).all()
    assert fit.risk >= 0
    if fit.family in ("gaussian", "none") and seen.any():
        assert y[seen].min() - 1e-6 <= np.nanmin(fit.beta)
        assert np.nanmax(fit.beta) <= y[seen].max() + 1e-6
    if "exposure" in options:
        assert (fit.beta[seen] > 0).all()
