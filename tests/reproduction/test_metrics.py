import numpy as np
import pytest

from reproduction.simulation.metrics import discovery_rates, score


@pytest.mark.parametrize(
    ("found", "true", "rates"),
    [
        ([1, 1, 1, 0, 0], [1, 0, 0, 1, 0], (2 / 3, 1 / 2)),
        ([0, 0], [1, 0], (0, 0)),
        ([1, 0], [0, 0], (1, 0)),
        ([0, 0], [0, 0], (0, 0)),
    ],
)
def test_discovery_rates(found, true, rates):
    assert discovery_rates(np.array(found, bool), np.array(true, bool)) == pytest.approx(rates)


def test_each_column_is_scored_and_smoothing_has_no_rates():
    scores = score(np.array([[1.0, 0], [3, 2]]), None, np.zeros((2, 2)), np.zeros((1, 2), bool))
    assert scores["mse"].tolist() == [5, 2]
    assert np.isnan([scores["fdr"], scores["tdr"]]).all()
