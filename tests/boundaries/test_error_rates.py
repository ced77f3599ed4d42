"""The steps that the false discovery rate rests on, and the rate itself on small problems."""

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import graph_slope as gs
from graph_slope.boundaries import benjamini_hochberg
from graph_slope.boundaries.counts import count_scores
from graph_slope.boundaries.null import fit_null
from graph_slope.boundaries.pairs import Pairs
from graph_slope.boundaries.prior import edge_prior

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
        means = (a * y)[pairs.ends].sum(axis=1) / a[pairs.ends].sum(axis=1)
        return np.vstack(edge_prior(pairs, y, 1 / a, means))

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
    score = count_scores(np.array([counts], float), np.ones((1, 2)), np.full((1, 2), -1 / trials))
    assert stats.norm.sf(score[0]) == pytest.approx(law.cdf(low), rel=0.2)


@pytest.mark.parametrize(("law", "heavy"), [(stats.norm(scale=3), 0), (stats.t(4, scale=3), 1)])
def test_a_large_sample_gives_its_own_tail(law, heavy):
    sizes = np.abs(np.diff(law.rvs(400_000, random_state=0))) / np.sqrt(2)
    null, tails = fit_null(sizes, np.full(len(sizes), 2 / 3), "auto"), np.array([0.5, 1e-2, 2e-4])
    assert null.sigma == pytest.approx(3, rel=0.02)
    assert null.heavy == pytest.approx(heavy, abs=1e-3)
    np.testing.assert_allclose(null.p_values(np.quantile(sizes, 1 - tails)), tails, rtol=0.3)


@pytest.mark.parametrize("height", [10, 100])
def test_robust_p_values_allow_for_outliers_of_any_height(height):
    noise = R(0).standard_normal(50_000) * np.where(R(1).random(50_000) < 0.05, height, 1)
    sizes, tails = np.abs(np.diff(noise)), np.array([3e-2, 1e-2, 1e-3])
    null = fit_null(sizes, np.full(len(sizes), 2 / 3), "robust")
    assert (null.p_values(np.quantile(sizes, 1 - tails)) >= 0.8 * tails).all()


def test_a_small_sample_leaves_the_tail_in_doubt():
    sizes = stats.norm.isf(np.arange(0.5, 10) / 20)
    tail = fit_null(sizes, np.ones(10), "gaussian").p_values(np.array([4.0]))[0]
    assert tail == pytest.approx(2 * stats.t.sf(4, 10), rel=0.5)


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


def test_misleading_neighbours_cost_almost_nothing():
    # The hub is outvoted by its leaves, so every guess at a direction is wrong.
    wheel, truth = gs.Graph.from_networkx(nx.wheel_graph(60)), 1.0 * (np.arange(60) % 3 == 0)
    y, border = truth + 0.2 * R(3).standard_normal((20, 60)), wheel.differences(truth) != 0
    ours = gs.find_boundaries(wheel, y.T, sigma=0.2)
    plain = np.array([benjamini_hochberg(p_values) for p_values in ours.p_values.T]).T <= 0.1
    assert ours.found[border].mean() >= plain[border].mean() - 0.03
