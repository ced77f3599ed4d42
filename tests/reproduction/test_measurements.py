import pandas as pd
import pytest

from reproduction.graphs.families import grid
from reproduction.simulation.aggregate import summarise
from reproduction.simulation.signals import Spread
from reproduction.studies.regression.measure import sweep_regression
from reproduction.studies.regression.plot import plot_regression

NETWORK = grid([8, 8])


def sweep(replicates, fractions=(0.25, 0.75)):
    return sweep_regression(NETWORK, Spread(1, 4), 0, replicates, sigma=0.05, fractions=fractions)


def test_the_sweep_ignores_batching_and_reaches_the_figure():
    rows = sweep(range(2))
    later = rows[(rows["replicate"] == 1) & (rows["measurements"] == 16)].reset_index(drop=True)
    pd.testing.assert_frame_equal(sweep(range(1, 2), [0.25]), later)
    table = summarise([rows], ("estimator", "sigma", "measurements"), ("mse",))
    (axes,) = plot_regression(NETWORK, table).axes
    last = {line.get_label(): line.get_ydata()[-1] for line in axes.lines}
    assert max(last["Graph-Lasso"], last["Graph-Slope"]) < last["Ridge"] / 2


def test_too_few_measurements_to_cross_validate():
    with pytest.raises(ValueError, match="from 5 to 64"):
        sweep(range(1), [0.01])
