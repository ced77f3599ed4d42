"""Each constant of the tuning, held from both sides by what it does."""

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import graph_slope as gs
from graph_slope.tuning import debiasing, penalised, selection
from graph_slope.tuning.candidates import NAMED, lasso
from graph_slope.tuning.noise import estimate_noise, level, tails, whiteness
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.tuning.path import Path
from graph_slope.tuning.pieces import pieces
from graph_slope.tuning.risk import HeldOut, Score, Stein
from graph_slope.tuning.sample import Sample

R = np.random.default_rng


def on_path(y):
    return gs.Graph.grid((len(y),)), np.asarray(y, float), np.ones(len(y))


def noise_of(y):
    return estimate_noise(*on_path(y))


def sample_of(n):
    return Sample(*on_path(R(0).normal(size=n)), 1.0)


@pytest.mark.parametrize(("n", "family"), [(29, "none"), (30, "gaussian")])
def test_thirty_values_are_the_fewest_that_show_their_noise(n, family):
    assert noise_of(R(0).normal(size=n)).family == family


@pytest.mark.parametrize(("height", "wild"), [(5.9, False), (6.1, True)])
def test_a_wild_value_is_six_deviations_out(height, wild):
    y = np.resize([0, 0.6745 * np.sqrt(2)], 101) + 1e-6 * R(0).random(101)  # σ = 1, by the median
    y[50] = y[51] + height
    assert noise_of(y).kept[50] == wild


@pytest.mark.parametrize(("run", "family"), [(4, "gaussian"), (5, "none")])
def test_longer_runs_than_four_are_steps(run, family):
    assert noise_of(R(0).normal(size=100).repeat(run)).family == family


@pytest.mark.parametrize(("run", "kept"), [(30, 0), (31, 31)])
def test_a_long_run_among_single_values_has_no_noise(run, kept):
    assert noise_of([*R(0).normal(size=200), *[0.1] * run]).kept.sum() == kept


@pytest.mark.parametrize(("period", "noisy"), [(14, True), (16, False)])
def test_noise_shows_by_a_fifth_of_its_peaks(period, noisy):
    wave = np.sin(np.arange(3000) * 2 * np.pi / period + 0.1) + 1e-6 * np.arange(3000)
    assert whiteness.shows_noise(Neighbours(*on_path(wave))) == noisy


@pytest.mark.parametrize(("slope", "white"), [(0.3, True), (0.42, False)])
def test_a_slight_slope_leaves_noise_white(slope, white):
    y = slope * np.arange(200_000) + R(0).normal(size=200_000)
    assert whiteness.is_white(Neighbours(*on_path(y))) == white


@pytest.mark.parametrize("law", ["t8", "t2", "gamma", "-gamma", "lognormal", "-lognormal"])
def test_each_shape_of_tail_is_recognised(law):
    draws = {
        "t8": R(0).standard_t(8, 4096),
        "t2": R(0).standard_t(2, 4096),
        "gamma": R(0).gamma(6, size=4096),
        "lognormal": R(0).lognormal(0, 0.6, 4096),
    }
    y = draws[law.lstrip("-")] * (-1 if law[0] == "-" else 1)
    assert estimate_noise(gs.Graph.grid((64, 64)), y).family == "robust"


def test_the_shapes_have_the_tails_of_the_laws_that_they_stand_for():
    laws = [stats.t(8), stats.t(4), stats.t(2), stats.gamma(4), stats.lognorm(0.55)]
    for law, shape in zip(laws, [s for s in tails.SHAPES if s[1] >= 0], strict=True):
        sigma = np.ptp(law.ppf([0.25, 0.75])) / 1.349
        assert 1 - tails._johnson(3, *shape) == pytest.approx(law.sf(law.mean() + 3 * sigma), 0.15)


@pytest.mark.parametrize(("n", "follows"), [(241, False), (242, True)])
def test_the_variance_can_follow_the_level_from_eight_bands_of_thirty(n, follows):
    draws = np.geomspace(1, 1000, n) * R(0).normal(1, 0.1, (9, n))
    assert (np.median([len(set(noise_of(y).strength)) for y in draws]) > 30) == follows


@pytest.mark.parametrize(("height", "share"), [(2.4, 1), (2.7, 0.999)])
def test_contrasts_are_trimmed_at_two_and_a_half_deviations(height, share):
    bulk = np.linspace(0, np.sqrt(3 * 0.911), 999)  # The trimmed Gaussian that fits has σ = 1.
    assert level._trimmed(np.append(bulk, height), 2).dof == share**2


@pytest.mark.parametrize(("errors", "wins"), [(2.8, False), (3.2, True)])
def test_a_rougher_estimate_must_be_three_standard_errors_lower(errors, wins):
    lower = 1 - errors * np.sqrt(2 / 1e4)
    assert level._least([level.Variance(1e9, 1.0), level.Variance(1e4, lower)]) == (
        lower if wins else 1
    )


@pytest.mark.parametrize(("spread", "is_noise"), [(0.7, True), (0.72, False)])
def test_counts_that_vary_as_widely_as_populations_are_signal(spread, is_noise):
    noise = noise_of(R(0).poisson(R(1).lognormal(2, spread, 2000)))
    assert (noise.overdispersion > 0.3) == is_noise


@pytest.mark.parametrize("kappa", [0.6, 1, 2])
def test_negative_binomial_counts_are_noise_however_wide(kappa):
    noise = noise_of(R(0).poisson(R(1).gamma(1 / kappa, 5 * kappa, 4000)))
    assert noise.overdispersion == pytest.approx(kappa, rel=0.25)


def test_overdispersion_needs_evidence():
    draws = (R(seed).poisson(R(seed).gamma(16, 0.25, 400)) for seed in range(30))
    found = sum(noise_of(y).overdispersion > 0 for y in draws)
    assert 12 <= found <= 15  # So slight an excess is believed about half the time.


def test_a_hub_is_compared_with_ten_neighbours():
    star = gs.Graph.from_networkx(nx.star_graph(50))
    assert Neighbours(star, R(0).random(51), np.ones(51)).degrees[0] == 10


def test_counts_are_judged_on_two_thousand_pairs(monkeypatch):
    asked, some = [], Neighbours.some
    monkeypatch.setattr(Neighbours, "some", lambda *given: asked.append(given[2]) or some(*given))
    noise_of(R(0).poisson(3, 100))
    assert asked == [2000]


@pytest.mark.parametrize(("n", "size"), [(48_000, 48_000), (48_001, 24_000)])
def test_a_large_graph_is_studied_on_pieces(n, size):
    assert sample_of(n).pilot().size == size


def test_there_are_sixty_four_pieces_and_more_where_components_are_small():
    n = 2_000_000  # so long a path that no two pieces meet
    seen, keys = np.ones(n, bool), np.arange(n) * 31_253 % n
    keys[keys.copy()] = np.arange(n)
    assert pieces(gs.Graph.grid((n,)), seen, keys)[0].n_components == 64
    pairs = gs.Graph.from_edges(np.arange(50_000).reshape(-1, 2))
    assert pieces(pairs, seen[:50_000], R(0).permutation(50_000))[0].n_edges > 11_900


@pytest.mark.parametrize(("n", "fits"), [(100, 20), (2000, 10), (2001, 5)])
def test_small_samples_are_split_into_five_several_times(n, fits):
    sample = sample_of(n)
    assert len(HeldOut(sample)(lasso(sample.graph), 1, None).starts) == fits


@pytest.mark.parametrize(("gain", "best"), [(7.9, 1), (8.1, 0)])
def test_eight_more_degrees_of_freedom_must_gain_eight_variances(gain, best):
    sample = sample_of(50)
    path = Path(lasso(sample.graph), Stein(sample), 1, lambda: None)
    path.record(0, Score(-gain, 9, 0, True, []))
    path.record(1, Score(0, 1, 0, True, []))
    assert path.best == best


@pytest.mark.parametrize(
    ("losses", "winner"),
    [
        ({"laplacian": 0, "lasso": 1.9}, "lasso"),
        ({"laplacian": 0, "lasso": 2.1}, "laplacian"),
        ({"laplacian": 0, "adaptive": 3.9}, "adaptive"),
        ({"laplacian": 0, "adaptive": 4.1}, "laplacian"),
    ],
)
def test_the_simpler_kind_of_fit_wins_a_close_race(losses, winner, monkeypatch):
    def search(path, *_, **__):
        path.record(0, Score(losses.get(path.candidate.name, 0), 1, 0, True, []))

    monkeypatch.setattr(Path, "search", search)
    sample = sample_of(50)
    rivals = [NAMED[name](sample.graph) for name in losses]
    assert selection.search(sample, rivals, "sure", lambda: None)[0].candidate.name == winner


def test_the_scale_is_found_to_a_fifth_and_doubled_for_a_refit():
    y = np.sin(np.arange(300) / 9) + 0.3 * R(0).normal(size=300)
    fit, refit = (gs.denoise(y, estimator="lasso", debias=debias) for debias in (False, True))
    assert np.diff(np.log2(fit.path["scale"])).min() == pytest.approx(1 / 4)
    assert refit.scale == pytest.approx(2 * fit.scale)


def test_a_trial_of_graph_slope_stops_and_a_stop_is_reported(monkeypatch):
    budgets, minimise = [], penalised.minimise

    def hurried(*given, **options):
        if "max_iter" in options:
            budgets.append(options["max_iter"])
            options["max_iter"] = 2
        return minimise(*given, **options)

    monkeypatch.setattr(penalised, "minimise", hurried)
    y = np.sin(np.arange(400) / 60).reshape(20, 20) + 0.3 * R(0).normal(size=(20, 20))
    with pytest.warns(gs.ConvergenceWarning, match="too slow"):
        gs.denoise(y, estimator="slope")
    assert set(budgets) == {2000}
    assert gs.denoise(y).estimator in NAMED.keys() - {"slope"}


@pytest.mark.parametrize(("apart", "ties"), [(0.9e-6, 1), (1.1e-6, 0)])
def test_jumps_are_tied_within_the_solvers_resolution(apart, ties):
    graph, beta, c = on_path([0, 1, 2 + apart])
    assert (
        debiasing._ties(graph, c[1:], beta, np.array([2.0, 1]), np.array([-1.0, 1])).shape[0]
        == ties
    )


def test_an_unobserved_region_hardly_holds_a_refit_back(monkeypatch):
    masses = []
    monkeypatch.setattr(
        debiasing, "_project", lambda shifts, mass, _: masses.extend(mass) or shifts
    )
    y = [0, np.nan, 9]
    gs.debias(gs.solve(gs.Graph.grid((3,)), y, [0.2, 0.1]), y)
    assert masses == [1, 1e-4, 1]
