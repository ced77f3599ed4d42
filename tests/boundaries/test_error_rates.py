"""The steps that the false discovery rate rests on, and the rate itself on small problems."""

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import graph_slope as gs
from graph_slope.boundaries import benjamini_hochberg
from graph_slope.boundaries.pairs import Pairs
from graph_slope.boundaries.posterior import fit_law
from graph_slope.boundaries.prior import edge_prior
from graph_slope.boundaries.regions import fit_regions
from graph_slope.boundaries.scores import score_counts, score_measurements

R = np.random.default_rng
GRID = gs.Graph.grid((16, 16))
DISC = 1.0 * (np.hypot(*np.indices((16, 16)) - 7.3).ravel() < 5.5)


def test_the_plain_rule_is_scipys():
    p_values = R(0).random(200).round(2) ** 3
    np.testing.assert_allclose(
        benjamini_hochberg(p_values), stats.false_discovery_control(p_values)
    )


@pytest.mark.parametrize("network", [nx.triangular_lattice_graph(4, 6), nx.karate_club_graph()])
def test_no_cycle_leaks_an_edges_difference_into_its_prior(network):
    graph, rng = gs.Graph.from_networkx(network), R(1)
    n = graph.n_nodes
    pairs = Pairs.of(graph, np.arange(n), np.ones(n, bool))
    y, a = 2 * rng.standard_normal(n), rng.lognormal(size=n)

    def prior(y):
        scores = score_measurements(pairs.ends, y, a, 0)
        return np.vstack(edge_prior(pairs, scores, np.ones(len(pairs.ends))))

    before = prior(y)
    for pair, ends in enumerate(pairs.ends):
        moved = y.copy()
        moved[ends] += [3, -3] / a[ends]  # The weighted mean stays.
        after = prior(moved)
        np.testing.assert_allclose(after[:, pair], before[:, pair], rtol=1e-9)
        assert not np.allclose(after, before)


@pytest.mark.parametrize("counts", [(0, 10), (3, 15), (40, 80), (1, 30)])
@pytest.mark.parametrize("trials", [np.inf, 100])
def test_counts_are_tested_nearly_as_by_the_exact_tests(counts, trials):
    low, total = counts[0], sum(counts)
    law = stats.binom(total, 0.5) if trials == np.inf else stats.hypergeom(200, total, 100)
    rates, exposures = np.array(counts) / 100, np.full(2, 100.0)
    scores = score_counts(np.array([[0, 1]]), rates, exposures, binomial=trials == 100)
    assert stats.norm.sf(scores.sizes[0]) == pytest.approx(law.cdf(low), rel=0.2)


@pytest.mark.parametrize(
    ("law", "heavy"), [(stats.norm(scale=3), 0), (stats.t(4), 1), (stats.lognorm(0.5), 1)]
)
def test_a_large_sample_gives_its_own_tail(law, heavy):
    noise, tails = law.rvs(400_000, random_state=0), np.array([0.5, 1e-2, 1e-3])
    null = fit_law(noise, np.ones(len(noise)), "auto")
    assert null.heavy == pytest.approx(heavy, abs=1e-3)
    sizes = np.quantile(np.abs(np.diff(noise)) / np.sqrt(2), 1 - tails)
    np.testing.assert_allclose(null.p_values(sizes), tails, rtol=0.3)


@pytest.mark.parametrize("height", [10, 100])
def test_robust_p_values_allow_for_outliers_of_any_height(height):
    noise = R(0).standard_normal(50_000) * np.where(R(1).random(50_000) < 0.05, height, 1)
    sizes, tails = np.abs(np.diff(noise)) / np.sqrt(2), np.array([3e-2, 1e-2, 1e-3])
    null = fit_law(noise, np.ones(len(noise)), "robust")
    assert (null.p_values(np.quantile(sizes, 1 - tails)) >= 0.8 * tails).all()


def test_a_small_sample_leaves_the_tail_in_doubt():
    noise = stats.norm.ppf(np.arange(0.5, 11) / 11)
    tail = fit_law(noise, np.full(11, 10 / 11), "gaussian").p_values(np.array([4.0]))[0]
    assert tail == pytest.approx(2 * stats.t.sf(4 / noise.std(), 10), rel=0.5)


def test_regions_leave_the_noise_whole_and_a_lone_node_in_it():
    noise = 0.1 * R(4).standard_normal(256)
    noise[0] += 5
    regions = fit_regions(GRID.edges, DISC + noise, np.full(256, 100.0))
    np.testing.assert_allclose(regions.levels, DISC, atol=0.03)
    np.testing.assert_allclose(regions.residuals, noise, atol=0.03)
    assert regions.shares.sum() == pytest.approx(254)


def rates(graph, truth, draw, draws, **options):
    """The false and true discovery rates of each draw."""
    true, rng = graph.differences(truth) != 0, R(2)
    found = np.array([gs.find_boundaries(graph, draw(rng), **options).found for _ in range(draws)])
    false = (found & ~true).sum(axis=1) / found.sum(axis=1).clip(1)
    return false, (found & true).sum(axis=1) / max(true.sum(), 1)


@pytest.mark.parametrize(
    ("graph", "law", "options"),
    [
        (GRID, stats.norm(), {}),
        (GRID, stats.poisson(4), {}),
        (GRID, stats.nbinom(1, 0.05), {}),
        (GRID, stats.t(3), {}),
        (gs.Graph.grid((24, 24)), stats.uniform(), {}),
        (gs.Graph.grid((24, 24)), stats.randint(1, 6), {}),
        (GRID, stats.cauchy(), {"family": "robust"}),
        (gs.Graph.grid((12,)), stats.norm(), {}),
        (gs.Graph.from_networkx(nx.star_graph(49)), stats.norm(), {}),
        (gs.Graph.from_networkx(nx.star_graph(49)), stats.norm(), {"sigma": 1}),
    ],
)
def test_noise_alone_seldom_gives_a_boundary(graph, law, options):
    n = graph.n_nodes
    false, _ = rates(graph, np.zeros(n), lambda rng: law.rvs(n, random_state=rng), 50, **options)
    assert false.sum() <= stats.binom.ppf(0.99, 50, 0.1)


def test_the_neighbours_double_the_discoveries_and_keep_the_rate():
    def draw(rng):
        return DISC + 0.33 * rng.standard_normal(256)

    false, true = rates(GRID, DISC, draw, 40)
    assert false.mean() <= 0.1 + 2 * stats.sem(false)
    rng, border = R(2), GRID.differences(DISC) != 0
    scores = [np.abs(GRID.differences(draw(rng))) / 0.33 / np.sqrt(2) for _ in range(40)]
    plain = np.mean([benjamini_hochberg(2 * stats.norm.sf(z))[border] <= 0.1 for z in scores])
    assert true.mean() >= 2 * plain


HALVES = np.repeat([0.0, 1.0], 128)
LEFT = np.arange(256) % 16 < 8


@pytest.mark.parametrize(
    ("draw", "least_found"),
    [
        (lambda rng: rng.gamma(4, (1 + 3 * HALVES) / 4), 0),
        (lambda rng: rng.normal(HALVES, np.where(LEFT, 0.3, 0.03)), 0.5),
        (lambda rng: rng.poisson((3 + 4 * HALVES) / 0.7) * (rng.random(256) < 0.7), 0),
        (lambda rng: rng.poisson(30 + 60 * HALVES) * (rng.random(256) < 0.95), 0.7),
        (lambda rng: rng.poisson(3 * rng.poisson(5 + 25 * HALVES)), 0.7),
        (lambda rng: rng.normal(HALVES, 0.2).clip(0), 0.7),
    ],
    ids=["multiplied", "louder on the left", "zero-inflated", "a few lost", "batches", "floored"],
)
def test_irregular_noise_keeps_the_rate(draw, least_found):
    false, true = rates(GRID, HALVES, draw, 25)
    assert false.mean() <= 0.1 + 2 * stats.sem(false)
    assert true.mean() >= least_found


@pytest.mark.parametrize("network", [nx.star_graph(49), nx.connected_caveman_graph(4, 10)])
def test_two_levels_show_sigma_though_most_nodes_touch_a_boundary(network):
    graph = gs.Graph.from_networkx(network)
    truth = 1.0 * (np.arange(graph.n_nodes) % 5 > 2)
    false, true = rates(graph, truth, lambda rng: rng.normal(truth, 0.1), 20)
    assert false.mean() <= 0.1 + 2 * stats.sem(false)
    assert true.mean() >= 0.9


def test_misleading_neighbours_cost_almost_nothing():
    # The hub is outvoted by its leaves, so every guess at a direction is wrong.
    wheel, truth = gs.Graph.from_networkx(nx.wheel_graph(60)), 1.0 * (np.arange(60) % 3 == 0)
    y, border = truth + 0.2 * R(3).standard_normal((20, 60)), wheel.differences(truth) != 0
    ours = gs.find_boundaries(wheel, y.T, sigma=0.2)
    plain = np.array([benjamini_hochberg(p_values) for p_values in ours.p_values.T]).T <= 0.1
    assert ours.found[border].mean() >= plain[border].mean() - 0.03
