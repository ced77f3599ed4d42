import numpy as np
import pytest
from scipy.optimize import isotonic_regression

import graph_slope as gs


@pytest.mark.parametrize(
    ("v", "w", "expected"),
    [
        ([5, -3, 0.5], 1, [4, -2, 0]),
        ([8, 6, 4, 2], [4, 3, 2, 1], [4, 3, 2, 1]),
        ([-4, 5], [3, 1], [-2.5, 2.5]),
        ([3, 3, -3], [3, 2, 1], [1, 1, -1]),
        ([1, 6, 5.5], [3, 1, 0], [1, 3.75, 3.75]),
        ([2, -2], [4, 1], [0, 0]),
        ([2.5, 2.5, 0], [3, 1, 0], [0.5, 0.5, 0]),
        ([7], [2], [5]),
        ([], [], []),
    ],
)
def test_prox_by_hand(v, w, expected):
    np.testing.assert_allclose(gs.sorted_l1_prox(v, w), expected, atol=1e-14)


@pytest.mark.parametrize("size", [2, 3, 17, 300, 20_000])
def test_prox_on_awkward_magnitudes(size):
    rng = np.random.default_rng(size)
    normal, w = rng.normal(size=size), np.sort(rng.exponential(size=size))[::-1]
    crowded, outlying = 1 + 1e-9 * normal, np.append(normal[1:], 1e12)
    spanning = normal * 10.0 ** rng.integers(-200, 3, size)
    for v in (2 * normal, normal.round(), crowded, outlying, spanning, np.arange(size) / 9, 0 * w):
        order, expected = np.argsort(-np.abs(v)), np.empty(size)
        expected[order] = isotonic_regression(np.abs(v[order]) - w, increasing=False).x.clip(0)
        result = gs.sorted_l1_prox(v, w)
        np.testing.assert_allclose(result, np.sign(v) * expected, rtol=1e-10, atol=1e-10)


def test_norm_and_dual_norm_by_hand():
    assert gs.sorted_l1_norm([1, -4, 2], [3, 2, 1]) == 17
    assert gs.sorted_l1_dual_norm([1, -4, 2], [3, 2, 1]) == pytest.approx(4 / 3)
    assert gs.sorted_l1_dual_norm([2, -2, 2], [3, 1, 0]) == 1.5
    assert gs.sorted_l1_dual_norm([1, 0], 0) == np.inf
    assert gs.sorted_l1_dual_norm([0, 0], 0) == 0
