"""`find_boundaries` as a user calls it."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import graph_slope as gs

R = np.random.default_rng
GRID = gs.Graph.grid((20, 20))
HALVES = np.repeat([0.0, 1.0], 200)
BORDER = GRID.differences(HALVES) != 0


def noisy(sigma, seed=0):
    return HALVES + sigma * R(seed).standard_normal(400)


def test_a_clear_border_is_found_whole_with_little_else():
    edges = gs.find_boundaries(GRID, noisy(0.1))
    assert edges.found[BORDER].all()
    assert edges.found[~BORDER].sum() <= 5
    assert edges.noise.family == "gaussian"
    assert edges.noise.sigma == pytest.approx(0.1, rel=0.1)
    assert repr(edges) == f"Boundaries(found={edges.found.sum()}, n_edges=760, fdr=0.1)"


def test_the_sigma_of_gaussian_noise_is_unbiased():
    sigmas = [gs.find_boundaries(GRID, noisy(0.1, seed)).noise.sigma for seed in range(60)]
    assert np.mean(sigmas) == pytest.approx(0.1, rel=0.025)  # One draw varies by 5%.


def test_a_lone_hot_spot_is_a_boundary_unless_spikes_are_said_to_be_noise():
    y = R(1).standard_normal(400)
    y[210] += 12
    round_it = (GRID.edges == 210).any(axis=1)
    assert gs.find_boundaries(GRID, y).found[round_it].all()
    assert not gs.find_boundaries(GRID, y, family="robust").found.any()


@pytest.mark.parametrize("fdr", [0.001, 0.05, 0.2, 0.9])
def test_one_call_gives_the_answer_at_every_level(fdr):
    q_values = gs.find_boundaries(GRID, noisy(0.3)).q_values
    assert ((q_values >= 0) & (q_values <= 1)).all()
    assert (gs.find_boundaries(GRID, noisy(0.3), fdr=fdr).found == (q_values <= fdr)).all()


@pytest.mark.parametrize("fdr", [0, 1, 10, -0.1, np.nan, "0.1", None, [0.1]])
def test_a_level_that_is_no_share_is_refused(fdr):
    with pytest.raises(ValueError, match="fdr must be a number between 0 and 1"):
        gs.find_boundaries(GRID, HALVES, fdr=fdr)


def test_the_table_has_labels_and_signed_jumps():
    graph = nx.path_graph("abcd")
    y = {"d": 9.0, "c": 9.5, "b": 0.25, "a": np.nan}
    table = gs.find_boundaries(graph, y, sigma=0.5).to_pandas()
    assert list(table) == ["source", "target", "jump", "p_value", "q_value", "found"]
    assert (table.source + table.target).tolist() == ["ab", "bc", "cd"]
    np.testing.assert_array_equal(table.jump, [np.nan, 9.25, -0.5])
    assert table.found.tolist() == [False, True, False]
    assert table.q_value[0] == 1


def test_tuples_stay_labels():
    graph = nx.grid_2d_graph(2, 2)
    table = gs.find_boundaries(graph, {node: sum(node) for node in graph}, sigma=1).to_pandas()
    assert set(zip(table.source, table.target, strict=True)) == set(graph.edges)


def test_several_signals_are_each_tested_alone():
    frame = pd.DataFrame({"quiet": noisy(0.1), "loud": noisy(0.3, 1)})
    both = gs.find_boundaries(GRID, frame)
    table = both.to_pandas()
    for column, name in enumerate(frame):
        alone = gs.find_boundaries(GRID, frame[name])
        np.testing.assert_array_equal(both.q_values[:, column], alone.q_values)
        np.testing.assert_array_equal(table[table.signal == name].jump, alone.jumps)
        assert both.noise[column].sigma == alone.noise.sigma


@pytest.mark.parametrize(
    "kind", ["gaussian", "heavy", "counts", "rounded", "missing", "uneven", "floored"]
)
def test_the_order_of_nodes_and_edges_changes_nothing(kind):
    rng = R(2)
    y = {
        "gaussian": noisy(0.3),
        "heavy": HALVES + 0.1 * rng.standard_t(3, 400),
        "counts": rng.poisson(5 + 15 * HALVES),
        "rounded": noisy(0.3).round(1),
        "uneven": rng.normal(HALVES, np.linspace(0.02, 0.3, 400)),
        "floored": noisy(0.2).clip(0),
        "missing": np.where(rng.random(400) < 0.2, np.nan, noisy(0.2)),
    }[kind]
    place, order = rng.permutation(400), rng.permutation(760)
    shuffled = gs.Graph.from_edges(place[GRID.edges[order]])
    before = gs.find_boundaries(GRID, y)
    after = gs.find_boundaries(shuffled, y[np.argsort(place)])
    assert before.found.any()
    np.testing.assert_allclose(after.q_values, before.q_values[order], rtol=1e-6)


@pytest.mark.parametrize(("scale", "shift"), [(1e-140, 0), (1e140, 0), (-3, 1e6)])
def test_units_change_nothing(scale, shift):
    before, after = (gs.find_boundaries(GRID, y) for y in (noisy(0.3), scale * noisy(0.3) + shift))
    np.testing.assert_allclose(after.q_values, before.q_values, rtol=1e-5)


def test_doubling_every_edge_changes_nothing():
    doubled = gs.Graph.from_edges(GRID.edges.repeat(2, axis=0), parallel_edges="keep")
    once, twice = (gs.find_boundaries(graph, noisy(0.3), sigma=0.3) for graph in (GRID, doubled))
    np.testing.assert_allclose(twice.q_values, once.q_values.repeat(2))


def test_an_enlarged_image_is_not_taken_for_a_clean_one():
    enlarged = np.kron(noisy(0.1).reshape(20, 20), np.ones((2, 2)))
    edges = gs.find_boundaries(enlarged)
    border = edges.graph.differences(np.repeat([0, 1], 800)) != 0
    assert edges.found[border].all()
    assert edges.found[~border].sum() <= 10


def test_one_wild_value_hides_nothing():
    y = noisy(0.1)
    y[45] = -3.4e38
    found = gs.find_boundaries(GRID, y).found
    true = BORDER | (GRID.edges == 45).any(axis=1)
    assert found[true].all()
    assert found[~true].sum() <= 6


@pytest.mark.parametrize("sigma", [None, 0])
def test_without_noise_every_difference_is_a_boundary(sigma):
    np.testing.assert_array_equal(gs.find_boundaries(GRID, HALVES, sigma=sigma).found, BORDER)


@pytest.mark.parametrize(
    ("graph", "y"),
    [
        (gs.Graph.grid((1,)), [1.0]),
        (gs.Graph.grid((2,)), [1.5, 7.25]),
        (gs.Graph.grid((3,)), [0.3, 1.1, 2.5]),
        (gs.Graph.from_edges([], 3), [1.0, 2.0, 3.0]),
        (gs.Graph.grid((3,)), [1.0, np.nan, 3.0]),
        (gs.Graph.grid((3,)), [np.nan] * 3),
        (GRID, np.ones(400)),
    ],
)
def test_nothing_is_found_where_nothing_can_be_told(graph, y):
    edges = gs.find_boundaries(graph, y)
    assert edges.q_values.shape == (graph.n_edges,)
    assert (edges.q_values > 0.1).all()
    assert len(edges.to_pandas()) == graph.n_edges


def test_a_flip_of_the_last_digit_is_no_boundary():
    y = (100 + 3 * HALVES + 0.25 * R(6).standard_normal(400)).round()
    assert np.count_nonzero(GRID.differences(y)) > BORDER.sum()
    np.testing.assert_array_equal(gs.find_boundaries(GRID, y).found, BORDER)


def test_uneven_noise_is_reported_with_its_strength_at_each_node():
    deviations = np.where(np.arange(400) % 20 < 10, 0.2, 0.05)
    noise = gs.find_boundaries(GRID, R(7).normal(HALVES, deviations)).noise
    assert "times as strong" in noise.reason
    learnt = noise.sigma / np.sqrt(noise.a)
    for deviation in (0.2, 0.05):
        assert np.median(learnt[deviations == deviation]) == pytest.approx(deviation, rel=0.25)


def test_scattered_zeros_are_lost_values_but_a_region_of_zeros_has_a_border():
    counts = R(8).poisson(30, 400)
    assert not gs.find_boundaries(GRID, counts * (R(9).random(400) < 0.9)).found.any()
    assert gs.find_boundaries(GRID, counts * HALVES).found[BORDER].all()


def test_counts_are_compared_as_rates():
    people = R(3).integers(100, 10_000, 400)
    cases = R(4).poisson(people * (0.01 + 0.05 * HALVES))
    edges = gs.find_boundaries(GRID, cases, exposure=people)
    np.testing.assert_allclose(edges.jumps, -GRID.differences(cases / people))
    assert edges.found[BORDER].mean() >= 0.9
    assert edges.found[~BORDER].sum() <= 5


def test_a_hub_costs_no_more_than_its_edges():
    star = gs.Graph.from_edges([(0, leaf) for leaf in range(1, 30_000)])
    y = R(5).standard_normal(30_000)
    y[7] += 15
    assert np.flatnonzero(gs.find_boundaries(star, y).found).tolist() == [6]


@pytest.mark.parametrize("code", [-999, -99.9, 9999])
@pytest.mark.parametrize("sigma", [None, 0.1])
def test_a_code_for_no_value_is_missing(code, sigma):
    y = noisy(0.1)
    coded, missing = (
        gs.find_boundaries(GRID, np.where(np.arange(400) == 45, value, y), sigma=sigma)
        for value in (code, np.nan)
    )
    np.testing.assert_allclose(coded.q_values, missing.q_values)
    assert "Values taken for missing: 1." in coded.noise.reason


@pytest.mark.parametrize(("value", "height"), [(999, 900), (500, 1)])
def test_nines_among_like_values_and_other_spikes_are_no_codes(value, height):
    y = height * HALVES + 0.1 * R(0).standard_normal(400)
    y[45] = value
    assert gs.find_boundaries(GRID, y).found[(GRID.edges == 45).any(axis=1)].all()
