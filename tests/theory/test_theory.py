import networkx as nx
import numpy as np
import pytest

import graph_slope as gs
from graph_slope import theory, weights
from graph_slope.theory import spectral
from reproduction.graphs.families import caveman, complete, grid, path, ring, star

CAVEMAN, PATH = caveman(4, 10, 0.1, seed=4).graph, path(100).graph


def test_the_head_norm_and_the_rates_by_hand():
    np.testing.assert_allclose(theory.weight_norm([12, 4, 3], [1, 3]), [12, 13])
    assert theory.slope_rate(50, 50) == pytest.approx(1 + np.log(2))
    assert theory.lasso_rate(50, 0.5) == pytest.approx(1 + np.log(100))


@pytest.mark.parametrize(("graph", "first"), [(CAVEMAN, 4), (PATH, 4), (grid([16, 16]).graph, 13)])
def test_the_bracket_closes_once_the_top_eigenvector_is_in_the_cone(graph, first):
    s = np.arange(1, graph.n_edges + 1)
    lower, upper = theory.compatibility_factor(graph, weights.theorem_weights(graph, 1), s)
    norm = np.linalg.norm(graph.incidence.toarray(), 2)
    np.testing.assert_allclose(lower, 1 / (np.sqrt(graph.n_nodes) * norm))
    np.testing.assert_allclose(upper[first - 1 :], lower[0])
    assert lower[0] * (1 + 1e-6) < upper[0] < np.inf
    assert (np.diff(upper) <= 0).all()


def test_only_vectors_in_the_cone_bound_kappa_from_above():
    # With equal weights and s = 1, the cone is 3‖Dᵀv‖₂ > ‖Dᵀv‖₁ − ‖Dᵀv‖∞. A spike on a complete
    # graph has d = n − 1 equal jumps, so it is inside just if 3√d > d − 1.
    assert theory.compatibility_factor(complete(11).graph, 1.0, 1).upper < np.inf
    assert theory.compatibility_factor(complete(12).graph, 1.0, 1).upper == np.inf


def test_the_bounds_on_two_nodes_by_hand():
    # Here κ = 1/2 and ρ² = 1/2; δ = 1/e² makes √(2 log(1/δ)) = 2.
    pair, delta = gs.Graph.grid([2]), np.exp(-2)
    expected = (3 * 0.25 * 2 + 3 * 5 / np.sqrt(2)) ** 2
    np.testing.assert_allclose(theory.oracle_bound(pair, [0, 1], 0.25, 3, delta), expected)
    expected = 9 / 2 * (48 * 0.25 * np.log(2 * np.e) * 4 + 2 + 32)
    np.testing.assert_allclose(theory.simplified_bound(pair, [0, 1], 3, delta), expected)


@pytest.mark.parametrize("amplitude", [0.1, 30, 1e4])
def test_the_bracket_holds_the_minimum_found_by_enumeration(amplitude):
    # On a path of 5 the cone is everything, so κ is known, and there are 16 sets of jumps.
    graph, lambdas = path(5).graph, np.array([4.0, 3, 2, 1])
    truth = amplitude * np.array([0.0, 3, 1, 1.5, -2])
    kappa = 1 / (np.sqrt(5) * np.linalg.norm(graph.incidence.toarray(), 2))
    values = []
    for cuts in np.ndindex(2, 2, 2, 2):
        labels = np.cumsum([0, *cuts])
        beta = (np.bincount(labels, truth) / np.bincount(labels))[labels]
        head = np.linalg.norm(lambdas[: max(1, sum(cuts))])
        noise = (1 + 2 * np.sqrt(2 * np.log(20))) / np.sqrt(5)
        values.append(np.mean((beta - truth) ** 2) + (3 * head / kappa + noise) ** 2)
    lower, upper = theory.oracle_bound(graph, truth, lambdas, 1, 0.05)
    assert 0.9 * min(values) <= lower <= min(values) * (1 + 1e-12) <= upper * (1 + 1e-11)


def test_the_noise_term_is_the_scale_at_which_pure_noise_is_flattened():
    # On a tree D⁺ε is the only θ with Dθ = ε − ε̄, so the fit is constant just if it is feasible.
    noise, lambdas = np.random.default_rng(0).normal(size=(100, 3)), np.linspace(2, 1, 99)
    scales = theory.noise_dual_norm(PATH, noise, lambdas) / 100
    assert theory.noise_dual_norm(PATH, noise[:, 0], lambdas) == pytest.approx(100 * scales[0])
    for y, scale in zip(noise.T, scales, strict=True):
        assert not gs.solve(PATH, y, 1.01 * scale * lambdas).support.any()
        assert gs.solve(PATH, y, 0.99 * scale * lambdas).support.any()


@pytest.mark.parametrize("dense", [1000, 0], ids=["dense", "sparse"])
def test_the_ends_of_the_spectrum(monkeypatch, dense):
    monkeypatch.setattr(spectral, "DENSE", dense)
    fiedler = 2 - 2 * np.cos(2 * np.pi / 30)
    assert theory.fiedler_bound(ring(30).graph) == pytest.approx(np.sqrt(2) / fiedler)
    assert theory.fiedler_bound(nx.star_graph(30)) == pytest.approx(np.sqrt(2))
    assert spectral.roughest_signal(star(30).graph)[1] == pytest.approx(30)
    assert spectral.roughest_signal(PATH)[1] >= 2 + 2 * np.cos(np.pi / 100) - 1e-12


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: theory.fiedler_bound(gs.Graph.from_edges([[0, 1]], 3)), "connected"),
        (lambda: theory.fiedler_bound(gs.Graph.from_edges([[0, 1]], weights=[2])), "unweighted"),
        (lambda: theory.weight_norm([2, 1], 0), "from 1 to p = 2"),
        (lambda: theory.weight_norm([1, 2], 1), "must not increase"),
        (lambda: theory.oracle_bound(PATH, np.zeros(100), 1, 1, 1), "delta"),
        (lambda: theory.oracle_bound(PATH, np.zeros(100), 1, -1, 0.1), "sigma"),
        (lambda: theory.oracle_bound(PATH, np.full(100, np.nan), 1, 1, 0.1), "truth must be"),
        (lambda: theory.noise_dual_norm(PATH, np.ones(100), 0), "not all be 0"),
    ],
)
def test_what_the_theorem_does_not_cover_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
