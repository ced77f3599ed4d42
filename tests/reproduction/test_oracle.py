import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from reproduction.graphs.families import grid
from reproduction.simulation import estimators
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.estimators import estimate, oracle
from reproduction.simulation.oracle import Attempt, minimise
from reproduction.simulation.signals import Spread, draw_infection

NETWORK = grid([10, 10])
SHAPES = Calibration.closed_form(NETWORK.graph)


def search(error, limit=lambda scale: None):
    tried = []

    def attempt(scale, _):
        tried.append(scale)
        return Attempt(scale, error(scale), limit(scale))

    return minimise(attempt, start=1.0), tried


@pytest.mark.parametrize("target", [0.003, 0.6, 1, 1.3, 500])
@pytest.mark.parametrize("bowl", [abs, lambda x: x * x, lambda x: math.exp(2 * x) - 2 * x])
def test_the_minimum_is_bracketed_and_no_scale_is_tried_twice(target, bowl):
    best, tried = search(lambda scale: bowl(math.log(scale / target)))
    assert min(tried) < best < max(tried)
    assert best == pytest.approx(target, rel=0.15)
    assert len(set(tried)) == len(tried) <= 8 + abs(math.log2(target))


def test_a_start_among_the_constant_fits_finds_the_minimum_below_them():
    def error(scale):  # Rounding makes larger constant fits look slightly better.
        return math.log(min(scale, 0.04) / 0.005) ** 2 - 1e-15 * math.log(scale)

    best, _ = search(error, lambda scale: "constant" if scale >= 0.04 else None)
    assert best == pytest.approx(0.005, rel=0.1)


def test_the_search_stops_at_either_end_of_the_path():
    best, _ = search(lambda s: 1 / min(s, 20), lambda s: "constant" if s >= 20 else None)
    assert 20 <= best < 24
    assert search(lambda s: s, lambda s: "data" if s < 0.1 else None)[0] == 1 / 16


def test_a_dip_behind_a_slight_rise_or_just_before_the_constant_fits_is_found():
    best, _ = search(lambda s: np.interp(math.log2(s), [-3, -2, -1, 0, 1], [2, 0.5, 1.05, 1, 2]))
    assert best == pytest.approx(0.25, rel=0.1)
    best, _ = search(
        lambda s: np.interp(math.log2(s), [0, 0.5, 1], [2, 0.9, 1]),
        lambda s: "constant" if s >= 2 else None,
    )
    assert best == pytest.approx(1.5, rel=0.1)


def test_a_search_with_no_end_fails():
    with pytest.raises(RuntimeError, match="no minimum"):
        search(lambda scale: 1 / scale)


@pytest.mark.parametrize("estimator", ["lasso", "slope", "laplacian"])
@pytest.mark.parametrize("sigma", [0.1, 0.8])
def test_the_oracle_matches_a_fine_grid(estimator, sigma):
    draw = draw_infection(NETWORK, Spread(2, 3), 0, 0, sigma)
    fits = (estimate(draw, SHAPES, estimator, alpha) for alpha in np.geomspace(0.02, 20, 120))
    least = min(fit.score(draw)["mse"] for fit in fits)
    assert oracle(draw, SHAPES, estimator).score(draw)["mse"] == pytest.approx(least, rel=0.01)


@pytest.mark.parametrize("estimator", ["lasso", "slope", "laplacian"])
def test_on_pure_noise_the_oracle_reaches_the_constant_fit(estimator):
    draw = replace(draw_infection(NETWORK, Spread(2, 3), 0, 0, 1.0), truth=np.zeros(100))
    np.testing.assert_allclose(oracle(draw, SHAPES, estimator).beta, draw.y.mean(), atol=1e-4)


def test_one_unconverged_fit_is_an_error(monkeypatch):
    stalled = SimpleNamespace(converged=np.array([True, False]), gap=np.array([0, 0.25]))
    monkeypatch.setattr(estimators, "solve", lambda *_, **__: stalled)
    with pytest.raises(RuntimeError, match=r"slope did not converge.*0\.25"):
        estimate(draw_infection(NETWORK, Spread(2, 3), 0, 0, 1.0), SHAPES, "slope", 1.0)
