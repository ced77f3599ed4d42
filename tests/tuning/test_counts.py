import networkx as nx
import numpy as np
import pandas as pd
import pytest

import graph_slope as gs
from graph_slope.tuning.candidates import lasso
from graph_slope.tuning.risk import HeldOut
from graph_slope.tuning.sample import Sample

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
R = np.random.default_rng
GRID = gs.Graph.grid((12, 12))
RATES = np.repeat([0.01, 0.04], 72)
PEOPLE = R(0).lognormal(5, 1, 144).round() + 1


@pytest.mark.parametrize("estimator", ["auto", "lasso", "slope", "laplacian"])
@pytest.mark.parametrize("family", ["poisson", "binomial"])
def test_rates_are_fitted_and_never_zero(family, estimator):
    cases = R(1).binomial(PEOPLE.astype(int), RATES)
    fit = gs.denoise(GRID, cases, family=family, exposure=PEOPLE, estimator=estimator)
    assert (fit.family, fit.criterion) == (family, "cv")
    assert fit.noise == f"{family.capitalize()} counts, as stated."
    np.testing.assert_array_equal(fit.observed, cases / PEOPLE)
    assert (cases == 0).any()
    assert fit.beta.min() > 0.004
    error, raw = (np.average((b - RATES) ** 2, weights=PEOPLE) for b in (fit.beta, fit.observed))
    assert error < 0.5 * raw
    assert fit.beta @ PEOPLE == pytest.approx(cases.sum(), rel=0.02)


def test_the_exposures_unit_only_scales_the_rates():
    cases = R(1).poisson(RATES * PEOPLE)
    each, thousands = (gs.denoise(GRID, cases, exposure=PEOPLE / u).beta for u in (1, 1000))
    np.testing.assert_allclose(thousands, 1000 * each, rtol=1e-5)


def test_sparse_rates_with_their_weights_are_seen_as_counts():
    cases = R(1).poisson(RATES * PEOPLE / 10)
    fit = gs.denoise(GRID, 1000 * cases / PEOPLE, observation_weights=PEOPLE)
    assert fit.family == "poisson"
    assert 0.3 < fit.beta.min() <= fit.beta.max() < 8


def test_counts_of_counties_that_differ_in_size_are_kept(disease_maps):
    for counts in disease_maps.maps().values():
        moved = gs.denoise(counts.graph, counts.cases).beta - counts.cases
        assert np.mean(moved**2) < counts.cases.mean()


def test_an_island_is_shrunk_as_far_as_its_exposure_warrants():
    graph = gs.Graph.from_edges(GRID.edges, 148)
    cases = [*R(2).poisson(RATES * PEOPLE), 0, 0, 1, 10_000]
    fit = gs.denoise(graph, cases, exposure=[*PEOPLE, 1, 1e4, 1, 1e5])
    mean = np.sum(cases) / fit.exposure.sum()
    assert fit.beta[[144, 146]] == pytest.approx(mean, rel=0.3)
    assert 0 < fit.beta[145] < 0.02 * mean
    assert fit.beta[147] == pytest.approx(0.1, rel=0.01)


def test_no_case_anywhere_is_half_a_case():
    fit = gs.denoise(GRID, np.zeros(144), exposure=10)
    np.testing.assert_allclose(fit.beta, 0.5 / 1440)


def test_a_lone_zero_is_not_kept_as_a_rate():
    cases = R(3).poisson(1000, 144) * (np.arange(144) != 50)
    assert 0 < gs.denoise(GRID, cases, family="poisson").beta[50] < 200


def test_constant_rates_seldom_get_boundaries():
    fits = [gs.denoise(GRID, R(s).poisson(0.02 * PEOPLE), exposure=PEOPLE) for s in range(6)]
    assert sum(0 < fit.regions.max() < 143 for fit in fits) <= 1


@pytest.mark.parametrize("kappa", [0, 0.3])
def test_held_out_counts_measure_the_true_error(kappa):
    truth, rng, excess = np.repeat([2.0, 8], 72), R(4), []
    for _ in range(25):
        y = 1.0 * rng.poisson(truth * (rng.gamma(1 / kappa, kappa, 144) if kappa else 1))
        sample = Sample(GRID, y, np.ones(144), 2.0, "poisson", overdispersion=kappa)
        score = HeldOut(sample)(lasso(GRID), 0.5, None)
        error = np.mean([np.sum((start.fit.beta - truth) ** 2) for start in score.starts])
        excess.append((score.error - np.sum((y - truth) ** 2)) / error - 1)
    assert abs(np.mean(excess)) < 3 * np.std(excess) / 5 < 0.35


def test_north_carolina_is_predicted_as_well_as_by_a_car_model(disease_maps):
    data = disease_maps.maps()["North Carolina, infant deaths, 1974–78"]
    births, ours, car = data.exposure / 2, 0, 0
    for shown, held in data.halves(4, seed=0):
        rates = gs.denoise(data.graph, shown, exposure=births).beta
        ours += disease_maps.deviance(held, births * rates)
        car += disease_maps.deviance(held, births * disease_maps.leroux(data.graph, shown, births))
    assert ours < 1.02 * car


def test_exposures_are_matched_by_label_and_by_signal():
    graph = nx.relabel_nodes(nx.path_graph(4), dict(enumerate("abcd")))
    cases = pd.DataFrame({"men": [1, 2, 3, 4], "women": [5, 6, 7, 8]}, list("abcd"))
    people = (cases * [10, 100]).iloc[::-1, ::-1]
    np.testing.assert_allclose(gs.denoise(graph, cases, exposure=people).beta, [[0.1, 0.01]] * 4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"y": [1, -1, 0]}, r"whole counts ≥ 0, but y\['b'\] is -1"),
        ({"y": [1, 2, 0.5]}, r"whole counts ≥ 0, but y\['c'\] is 0.5"),
        ({"exposure": [1, -5, 1]}, r"≥ 0, but exposure\['b'\] is -5"),
        ({"exposure": [0, 5, 1]}, r"> 0 wherever y is, but exposure\['a'\] is 0"),
        ({"exposure": [1, np.nan, 1]}, r"given wherever y is, but exposure\['b'\]"),
        ({"family": "binomial", "exposure": [1, 1, 1]}, r"at most the exposure.*y\['b'\] is 2"),
        ({"family": "binomial", "exposure": [1, 2.5, 1]}, r"whole number.*exposure\['b'\]"),
        ({"family": "gaussian"}, "exposure is for counts"),
        ({"family": "gamma"}, "family must be one of"),
        ({"sigma": 1}, "neither sigma nor observation_weights"),
        ({"criterion": "sure"}, "assumes Gaussian noise"),
    ],
)
def test_impossible_counts_are_refused_by_name(options, message):
    graph = gs.Graph.from_edges([(0, 1), (1, 2)], labels="abc")
    with pytest.raises(ValueError, match=message):
        gs.denoise(graph, **{"y": [1, 2, 0], "exposure": [5, 5, 5], **options})
