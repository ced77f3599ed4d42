"""Several signals together."""

import numpy as np
import pandas as pd
import pytest
from scipy import ndimage

import graph_slope as gs
from graph_slope.tuning.joint.filtering import _wiener
from graph_slope.tuning.joint.gaps import fill_gaps

R = np.random.default_rng
GRID = gs.Graph.grid((24, 24))
ROW, COLUMN = np.indices(GRID.shape).reshape(2, -1)
PIECES = (ROW + COLUMN // 3) // 8 * 4 + COLUMN // 6
SHARED = R(0).standard_normal((16, 5))[PIECES]


def error(fit, truth):
    return np.mean((fit.beta - truth.reshape(fit.beta.shape)) ** 2)


@pytest.fixture(scope="module")
def photograph():
    truth = pytest.importorskip("skimage.data").astronaut()[40:232:4, 120:312:4] / 255
    return truth, truth + 0.08 * R(1).standard_normal(truth.shape)


def test_a_colour_image_gains_over_its_channels(photograph):
    truth, y = photograph
    together, alone = gs.denoise(y), gs.denoise(y, joint=False)
    assert together.to_image().shape == y.shape
    assert 10 * np.log10(error(alone, truth) / error(together, truth)) > 1.5
    np.testing.assert_allclose(together.sigma, 0.08, rtol=0.2)
    np.testing.assert_allclose(together.axes.T @ together.axes, np.eye(3), atol=1e-12)
    assert alone.axes is None


def test_an_opaque_alpha_and_a_wild_value_stay_and_do_no_harm(photograph):
    truth, y = photograph
    rgba = np.dstack([y, np.ones(y.shape[:2])])
    rgba[5, 7, 1] = 1e30
    fit = gs.denoise(rgba).to_image()
    assert (fit[..., 3] == 1).all()
    assert fit[5, 7, 1] == 1e30
    fit[5, 7, 1] = truth[5, 7, 1]
    assert np.mean((fit[..., :3] - truth) ** 2) < 1.05 * error(gs.denoise(y), truth)


def test_a_grey_picture_in_three_channels_is_denoised_as_one(photograph):
    truth, y = (image[..., :1] for image in photograph)
    fit = gs.denoise(y.repeat(3, axis=2))
    assert error(fit, truth.repeat(3, axis=2)) < 1.05 * error(gs.denoise(y[..., 0]), truth)


@pytest.mark.parametrize("family", ["gaussian", "poisson"])
def test_signals_show_one_another_their_boundaries(family):
    if family == "poisson":
        truth = 20 * np.exp(SHARED / 2)
        y = R(2).poisson(truth)
    else:
        truth, y = SHARED, SHARED + 0.4 * R(2).standard_normal(SHARED.shape)
    together, alone = (gs.denoise(GRID, y, family=family, joint=on) for on in (True, None))
    assert error(together, truth) < 0.75 * error(alone, truth)
    assert together.graph.weights is None


def test_unrelated_signals_lose_nothing():
    truth = np.column_stack([ROW > 9, COLUMN > 15, np.hypot(ROW - 12, COLUMN - 8) < 6]) * 1.0
    y = truth + 0.3 * R(3).standard_normal(truth.shape)
    assert error(gs.denoise(GRID, y, joint=True), truth) < 1.05 * error(gs.denoise(GRID, y), truth)


def test_units_and_orders_and_threads_change_nothing():
    y = SHARED[:, :1] + 0.2 * SHARED[:, 1:4] + 0.5 * R(4).standard_normal((576, 3))
    y[R(5).random(y.shape) < 0.05] = np.nan
    order, units = R(6).permutation(576), 1024
    fit = gs.denoise(GRID.edges, y, joint=True, threads=1)  # Only an image would be filtered.
    graph = gs.Graph.from_edges(np.argsort(order)[GRID.edges])
    again = gs.denoise(graph, y[order, ::-1] * [1, units, 1], joint=True, threads=2)
    assert fit.axes is not None
    np.testing.assert_allclose(again.beta / [1, units, 1], fit.beta[order, ::-1], atol=1e-4)


def test_one_signals_gaps_are_interpolated():
    table, gaps = np.array([[0.0], [9], [9], [3]]), np.array([[False], [True], [True], [False]])
    np.testing.assert_allclose(fill_gaps(gs.Graph.grid((4,)), table, gaps)[:, 0], [0, 1, 2, 3])


@pytest.mark.parametrize("sigma", [None, 0])
def test_other_stations_fill_a_gap_better_than_time_alone(sigma):
    rng, hours = R(7), pd.date_range("2014-01-01", periods=200, freq="h")
    steps = rng.standard_normal((200, 1)) + 0.3 * rng.standard_normal((200, 6))
    truth = pd.DataFrame(steps.cumsum(axis=0) + 0.05 * rng.standard_normal((200, 6)), hours)
    readings = truth.mask(rng.random(truth.shape) < 0.15)
    fit, hidden = gs.denoise(readings, joint=True, sigma=sigma), readings.isna().to_numpy()
    ours, linear = fit.to_pandas(), readings.interpolate(limit_direction="both")
    errors = [np.mean((t.to_numpy() - truth.to_numpy())[hidden] ** 2) for t in (ours, linear)]
    assert errors[0] < errors[1] / 2


def test_bad_calls_are_refused():
    with pytest.raises(ValueError, match="joint must be"):
        gs.denoise(GRID, SHARED, joint="yes")
    with pytest.raises(ValueError, match="at most 2,000 signals"):
        gs.denoise(gs.Graph.grid((3,)), np.zeros((3, 2001)), joint=True)
    with pytest.raises(ValueError, match="give None as the graph"):
        gs.denoise(pd.DataFrame({"source": [0, 1], "target": [1, 2]}))


def test_a_gap_follows_the_other_signal_as_far_as_they_move_together():
    table = np.array([[0.0, 0], [0, 1], [0, 0], [2, 2], [0, 0]])
    gaps = np.zeros(table.shape, bool)
    gaps[1, 0] = True
    slope = 8 / 10  # of the first signal's changes on the second's, before it is shrunk by a fifth
    assert fill_gaps(gs.Graph.grid((5,)), table, gaps)[1, 0] == pytest.approx(0.8 * slope)


@pytest.mark.parametrize(("width", "is_filled"), [(200, True), (201, False)])
def test_the_fill_stops_after_two_hundred_steps(width, is_filled):
    table, line = np.zeros((width + 2, 1)), np.linspace(0, 1, width + 2)
    table[-1] = 1
    gaps = ((line > 0) & (line < 1))[:, None]
    filled = fill_gaps(gs.Graph.grid((width + 2,)), table, gaps)[:, 0]
    assert np.allclose(filled, line, atol=1e-4) == is_filled


def test_signals_with_huge_jumps_still_gain_together():
    truth = SHARED[:, :3] * [1e6, 1, 1]
    y = truth + 0.4 * R(8).standard_normal(truth.shape)
    together, alone = (gs.denoise(GRID, y, sigma=0.4, joint=on) for on in (True, False))
    assert error(together, truth) < error(alone, truth)


def test_a_photograph_is_filtered_unless_an_estimator_is_named(photograph):
    truth, y = photograph
    filtered, lasso = gs.denoise(y), gs.denoise(y, estimator="lasso")
    assert (filtered.estimator[0], set(lasso.estimator)) == ("filtered", {"lasso"})
    assert error(filtered, truth) < 0.97 * error(lasso, truth)
    assert filtered.risk.mean() == pytest.approx(error(filtered, truth), rel=0.35)


@pytest.mark.parametrize(("shift", "same"), [(1, False), (2, True)])
def test_windows_of_eight_slide_by_two_pixels(shift, same):
    images = R(9).normal(0, 2, (2, 2, 8, 48))
    plain, moved = _wiener(*images, 8), _wiener(*images[..., shift:], 8)
    assert np.allclose(plain[..., 16:32], moved[..., 16 - shift : 32 - shift], atol=1e-4) == same


def test_both_the_fit_and_the_data_are_blurred_at_two_widths(photograph, monkeypatch):
    widths, blur = [], ndimage.gaussian_filter
    monkeypatch.setattr(ndimage, "gaussian_filter", lambda x, w: widths.append(w[1]) or blur(x, w))
    gs.denoise(photograph[1], threads=1)
    assert widths[:4] == [0.7, 3, 0.7, 3]


def test_the_filters_derivative_is_that_of_its_values():
    images, moves = R(9).normal(0, 2, (2, 2, 13, 21))

    def filtered(step):
        return _wiener(*np.stack([images + step * moves, moves], axis=1), 8)

    slope = (filtered(0.01)[0] - filtered(-0.01)[0]) / 0.02
    np.testing.assert_allclose(filtered(0)[1], slope, atol=0.01)


def test_gaps_and_weights_in_a_photograph_are_allowed_for(photograph):
    truth, y = photograph
    a = R(10).choice([0, 0.5, 4], (48, 48, 1), p=[0.2, 0.4, 0.4])
    y = truth + (y - truth) / np.sqrt(np.where(a > 0, a, np.nan))
    fits = [gs.denoise(y, observation_weights=a.ravel(), estimator=e) for e in ("auto", "lasso")]
    assert error(fits[0], truth) < error(fits[1], truth)


def test_a_picture_whose_noise_was_clipped_at_white_loses_nothing():
    truth = np.ones((48, 48, 3))
    truth[8:30, 10:25], truth[25:42, 28:44] = (0.8, 0.3, 0.2), (0.2, 0.4, 0.6)
    y = np.round(255 * (truth + 0.1 * R(11).standard_normal(truth.shape)).clip(0, 1)) / 255
    together, alone = gs.denoise(y), gs.denoise(y, joint=False)
    assert set(together.criterion) == {"cv"}
    assert error(together, truth) < 1.05 * error(alone, truth)


def test_noise_that_differs_by_place_is_weighed_in_the_components():
    row, column = np.indices((60, 60))
    truth = ((row // 20 + column // 15) % 3)[..., None] * np.array([1, 0.8, 0.5])
    y = truth + np.where(column < 30, 0.2, 1)[..., None] * R(0).standard_normal(truth.shape)
    together = gs.denoise(y)
    assert together.axes is not None
    assert error(together, truth) < error(gs.denoise(y, joint=False), truth)
