from functools import partial

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import graph_slope as gs
from reproduction.graphs.families import path
from reproduction.simulation.aggregate import summarise
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.seeding import named_seed
from reproduction.simulation.signals import Spread, draw_sparse
from reproduction.studies.example.measure import fit_example
from reproduction.studies.noise.measure import sweep_noise
from reproduction.studies.sparsity import measure as sparsity
from reproduction.studies.tuning.measure import sweep_tuning

NETWORK, SEED = path(16), named_seed(3, "line", "infection")


@pytest.fixture(scope="module")
def calibration():
    return Calibration.compute(NETWORK.graph, seed=0, draws=500)


@pytest.fixture(scope="module")
def run(calibration):
    infections = (NETWORK, calibration, Spread(1, 3), SEED)
    sweeps = {
        "sparsity": partial(
            sparsity.sweep_sparsity, NETWORK, calibration, SEED, sigma=0.6, amplitude=8
        ),
        "noise": partial(
            sweep_noise, *infections, sigmas=[0.1, 0.4], tunings=["formula", "oracle"]
        ),
        "tuning": partial(sweep_tuning, *infections, sigma=0.4, first=0.1, last=2, points=4),
    }
    estimators = ["lasso", "slope", "slope_mc"]
    return {name: partial(sweep, estimators=estimators) for name, sweep in sweeps.items()}


def test_a_row_is_the_papers_estimator_on_the_papers_signal(run):
    """Written out from the formulas, since a factor of n in the weights still looks plausible."""
    graph, n, p, rho, sigma = NETWORK.graph, 16, 15, 2.0, 0.6
    draw = draw_sparse(graph, SEED, [(1, 4)], 8 * sigma, sigma)
    truth, y = draw.truth[:, 0], draw.y[:, 0]
    rows = run["sparsity"](range(2)).query("replicate == 1 and free_edges == 4")
    for estimator, ranks in (("lasso", np.ones(p)), ("slope", np.arange(1, p + 1))):
        fit = gs.solve(graph, y, sigma * rho * np.sqrt(2 * np.log(p / ranks)) / n)
        found, true = set(np.flatnonzero(fit.support)), set(np.flatnonzero(np.diff(truth)))
        expected = [
            4,
            np.mean((fit.beta - truth) ** 2),
            len(found - true) / len(found),
            len(found & true) / 4,
        ]
        row = rows[rows["estimator"] == estimator].iloc[0]
        assert row[["sparsity", "mse", "fdr", "tdr"]].tolist() == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("experiment", ["sparsity", "noise", "tuning"])
def test_batching_changes_no_bit(run, experiment, monkeypatch):
    whole = run[experiment](range(3))
    monkeypatch.setattr(sparsity, "_CHUNK_ENTRIES", 100)
    last, first = run[experiment](range(1, 3)), run[experiment](range(1))
    assert_frame_equal(pd.concat([first, last], ignore_index=True), whole, check_exact=True)
    assert whole.groupby("replicate")["mse"].mean().nunique() == 3


def test_the_tuning_path_marks_its_constant_fits(run):
    rows = run["tuning"](range(1), first=0.01, last=100, points=2)
    assert rows["constant"].tolist() == [False, True] * 3


def test_adding_a_level_leaves_the_others_alone(run):
    noise = run["noise"](range(2)).query("sigma == 0.4").reset_index(drop=True)
    assert_frame_equal(run["noise"](range(2), sigmas=[0.4]), noise, check_exact=True)
    even = run["sparsity"](range(2)).query("free_edges % 2 == 0").reset_index(drop=True)
    assert_frame_equal(run["sparsity"](range(2), stride=2), even, check_exact=True)


def test_the_infection_figure_shows_the_noise_sweeps_first_replicate(run):
    fitted = fit_example("line", NETWORK, Spread(1, 3), 3, sigma=0.4, estimators=["lasso", "slope"])
    signals, scores = fitted["signals"], fitted["table"]
    rows = scores.merge(run["noise"](range(1)), on=["estimator", "sigma", "tuning"])
    assert rows["estimator"].tolist() == ["lasso", "slope"]
    assert rows["mse_x"].tolist() == rows["mse_y"].tolist()
    assert np.mean((signals["slope"] - signals["truth"]) ** 2) == pytest.approx(rows["mse_x"][1])


def test_summaries_match_pandas_and_no_bit_depends_on_the_batches():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(1e6 + rng.random((500, 3)), columns=["mse", "fdr", "tdr"])
    rows["group"] = [*rng.integers(4, size=499), 9]
    rows.loc[rows["group"] == 2, "fdr"] = np.nan
    table = summarise([rows], ["group"])
    expected = rows.groupby("group").agg(["mean", "sem"])
    np.testing.assert_allclose(table.iloc[:, 2:], expected, rtol=1e-8)
    assert table["replicates"].tolist() == rows.groupby("group").size().tolist()
    pieces = (rows[start : start + 7] for start in range(0, 500, 7))
    assert_frame_equal(summarise(pieces, ["group"]), table, check_exact=True)


def test_a_failed_fit_never_enters_an_average():
    rows = pd.DataFrame({"group": 0, "mse": [1, np.nan], "fdr": 0, "tdr": 0})
    with pytest.raises(ValueError, match="no finite MSE"):
        summarise([rows], ["group"])
