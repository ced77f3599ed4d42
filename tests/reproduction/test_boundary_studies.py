"""The comparison of fits and tests: its table, its verdicts and its figures."""

import numpy as np
import pandas as pd
import pytest

import graph_slope as gs
from reproduction.claims.verdicts import judge
from reproduction.graphs import families
from reproduction.simulation.calibration import Calibration
from reproduction.simulation.metrics import discovery_rates, jumps
from reproduction.simulation.signals import Spread, draw_infection
from reproduction.studies.boundaries.measure import measure_boundaries
from reproduction.studies.boundaries.plot import plot_boundaries
from reproduction.studies.boundaries.summary import summarise
from reproduction.studies.boundary_map.measure import find_example
from reproduction.studies.boundary_map.plot import plot_boundary_map
from reproduction.studies.noise.measure import sweep_noise

NETWORK, SPREAD, SEED = families.grid((12, 12)), Spread(2, 4), 7


@pytest.fixture(scope="module")
def fits():
    return sweep_noise(
        NETWORK,
        Calibration.closed_form(NETWORK.graph),
        SPREAD,
        SEED,
        range(3),
        estimators=["lasso", "laplacian", "adaptive"],
        sigmas=[0.1, 0.3, 1.0],
        tunings=["sure", "oracle"],
    )


@pytest.fixture(scope="module")
def table(fits):
    return measure_boundaries([fits], NETWORK, SPREAD, SEED, level=0.1)


def test_the_fits_are_the_sweeps_and_the_tests_see_its_draws(fits, table):
    rows = table[table["sigma"] == 0.3].set_index("estimator")
    assert set(rows.index) == {"lasso", "adaptive", "benjamini_hochberg", "find_boundaries"}
    tuned = fits.query("estimator == 'lasso' and tuning == 'oracle' and sigma == 0.3")
    assert rows.loc["lasso", "fdr"] == pytest.approx(tuned["fdr"].mean())
    draws = [draw_infection(NETWORK, SPREAD, SEED, replicate, 0.3) for replicate in range(3)]
    rates = [
        discovery_rates(gs.find_boundaries(draw.graph, draw.y).found, jumps(draw.graph, draw.truth))
        for draw in draws
    ]
    assert rows.loc["find_boundaries", ["fdr", "tdr"]].tolist() == pytest.approx(np.mean(rates, 0))
    gains = rows["tdr"] - rows.loc["benjamini_hochberg", "tdr"]
    assert rows["gain"].tolist() == pytest.approx(gains.tolist())


def test_batching_changes_nothing(fits, table):
    batches = [batch for _, batch in fits.groupby("replicate")]
    again = measure_boundaries(batches, NETWORK, SPREAD, SEED, level=0.1)
    pd.testing.assert_frame_equal(again, table, check_exact=True)


def test_low_noise_is_pooled_apart_from_high(table):
    means = table.groupby(["estimator", "noise"])["tdr"].transform("mean")
    assert table["pooled_tdr"].tolist() == pytest.approx(means.tolist())
    assert set(table["sigma"][table["noise"] == "low"]) == {0.1, 0.3}


@pytest.mark.parametrize(
    ("claim", "doctored", "verdict"),
    [
        ("boundaries-fdr", {"pooled_fdr": 0.05}, "holds"),
        ("boundaries-fdr", {"pooled_fdr": 0.099}, "inconclusive"),
        ("boundaries-fdr", {"pooled_fdr": 0.15}, "fails"),
        ("boundaries-fdr", {"pooled_fdr": 0.0, "pooled_fdr_se": 0.0}, "inconclusive"),
        ("boundaries-fdr", {"pooled_fdr": 0.0, "pooled_fdr_se": 0.0, "replicates": 100}, "holds"),
        ("boundaries-tdr", {"pooled_gain": 0.05}, "holds"),
        ("boundaries-tdr", {"pooled_gain": -0.05}, "fails"),
    ],
)
def test_doctored_rates_flip_the_verdicts(table, claim, doctored, verdict):
    rows = table.assign(pooled_fdr_se=0.005, pooled_gain_se=0.005).assign(**doctored)
    verdicts = judge({"boundaries": {"g": rows}})
    assert verdicts["verdict"][verdicts["id"] == claim].tolist() == [verdict] * 2


def test_the_figure_has_every_method_and_both_reference_lines(table):
    [legend] = plot_boundaries(NETWORK, table).legends
    labels = [text.get_text() for text in legend.get_texts()]
    assert labels[:4] == ["Graph-Lasso", "Adaptive", "Benjamini–Hochberg", "find_boundaries"]
    assert labels[4:] == ["every edge a jump, $1 - s/p$", "nominal FDR, 0.1"]
    assert "Over σ = 0.1 to 0.3" in summarise(table).sentence


def test_the_map_draws_the_edges_that_its_table_counts():
    kept = find_example(NETWORK, SPREAD, SEED, sigma=0.3, fdr=0.1)
    panels = plot_boundary_map(NETWORK, **kept).axes
    for axes, row in zip(panels[1:], kept["table"].itertuples(), strict=True):
        drawn = {line.get_label(): len(line.get_xdata()) // 3 for line in axes.lines}
        assert drawn["found"] + drawn["false"] == row.reported > 0
        assert drawn["false"] / row.reported == pytest.approx(row.fdr)
        assert drawn["found"] / (drawn["found"] + drawn["missed"]) == pytest.approx(row.tdr)
