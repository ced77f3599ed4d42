"""Doctored results flip each kind of verdict, and the sentences that quote it."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from reproduction.claims.answers import answers
from reproduction.claims.infections import tdr_at
from reproduction.claims.verdicts import CLAIMS, gather, judge
from reproduction.simulation.intervals import (
    coefficient_intervals,
    mean_interval,
    ratio_interval,
    share_interval,
)


def found(name, **studies):
    table = judge({study: {"g": rows} for study, rows in studies.items()})
    return table[table["id"] == name]


def verdicts(name, **studies):
    return found(name, **studies)["verdict"].tolist()


@pytest.fixture
def judged(tmp_path):
    """The verdicts on one study's batch, read from a file as the workflow reads it."""

    def run(study, rows):
        rows.to_parquet(tmp_path / "batch.parquet")
        files = {study: {"town": [tmp_path / "batch.parquet"], "paris": []}}
        return judge(gather(files, {"town": 0.8, "paris": 0.8}))

    return run


def town(table, name):
    return table["verdict"][(table["id"] == name) & (table["graph"] == "town")].tolist()


def fits(replicates=20, sigma=1.0, jumps=5, **slope):
    """The draws differ far more than the estimators do, so only a paired test tells them apart."""
    rng = np.random.default_rng(0)
    base = pd.DataFrame(rng.uniform(0.1, 0.7, (replicates, 3)), columns=["mse", "fdr", "tdr"])
    pieces = []
    for estimator in ("lasso", "slope", "slope_mc", "lasso_matched", "laplacian"):
        rows = base * rng.normal(1, 0.002, base.shape)
        for metric, factor in slope.items():
            rows[metric] *= factor if estimator == "slope" else 1
        pieces.append(rows.assign(estimator=estimator, replicate=base.index))
    rows = pd.concat(pieces, ignore_index=True)
    return rows.assign(sigma=sigma, sparsity=jumps, chance_fdr=1 - jumps / 100, tuning="oracle")


@pytest.mark.parametrize(("metric", "gain"), [("tdr", 1.02), ("mse", 0.98), ("fdr", 0.98)])
def test_each_band_has_its_own_paired_verdict(judged, metric, gain):
    bands = [fits(jumps=10, **{metric: gain}), fits(jumps=11, **{metric: 1 / gain})]
    constant = fits(jumps=0, **{metric: gain**-50})
    table = judged("sparsity", pd.concat([*bands, fits(1, jumps=51), constant]))
    assert town(table, f"formula-{metric}") == ["holds", "fails", "inconclusive"]
    assert town(table, f"matched-{metric}") == ["holds", "fails", "inconclusive"]
    assert town(table, f"monte-carlo-{metric}") == ["fails", "holds", "inconclusive"]


def test_a_win_from_a_smaller_penalty_is_lost_against_the_matched_control(judged):
    rows = fits(mse=0.8)
    rows.loc[rows["estimator"] == "lasso_matched", "mse"] *= 0.5
    table = judged("sparsity", rows)
    assert town(table, "formula-mse") + town(table, "matched-mse") == ["holds", "fails"]
    assert "0.80 times Graph-Lasso's, and 1.60 times" in answers(table)[1].sentences[0]


def test_the_raw_data_and_every_edge_are_controls(judged):
    table = judged("sparsity", fits(jumps=40, mse=5, fdr=2))
    assert town(table, "raw-data") == town(table, "formula-chance") == ["holds", "fails", "holds"]


def test_a_trifling_gain_over_chance_is_none(judged):
    assert town(judged("noise", fits(sigma=0.8).assign(fdr=0.949)), "map-chance") == ["fails"] * 3


def bounds(bound="general", signal="paper", over_lower=0, over_upper=0, **columns):
    row = {"bound": bound, "signal": signal, "over_lower": over_lower, "over_upper": over_upper}
    rest = {"delta": 0.05, "replicates": 100, "lower": 2, "upper": 3, "quantile": 1, "sparsity": 6}
    return pd.DataFrame([row | rest | {"graph": "g"} | columns])


@pytest.mark.parametrize(
    ("over_lower", "over_upper", "verdict"),
    [(0, 0, "holds"), (100, 0, "inconclusive"), (10, 10, "inconclusive"), (40, 40, "fails")],
)
def test_only_the_lower_end_confirms_and_only_the_upper_end_refutes(
    over_lower, over_upper, verdict
):
    doubtful = bounds(over_lower=over_lower, over_upper=over_upper, flat=9)
    assert verdicts("oracle-inequality", bound=pd.concat([bounds(), doubtful])) == [verdict]
    assert verdicts("oracle-inequality", bound=bounds(), large_bound=doubtful) == [verdict]


@pytest.mark.parametrize(
    ("upper", "flat", "verdict"),
    [(0.5, 4, "holds"), (2, 4, "inconclusive"), (0.5, 0.1, "inconclusive")],
)
def test_a_bound_that_a_trivial_fit_meets_says_nothing(upper, flat, verdict):
    rows = bounds(lower=upper, upper=upper, quantile=0.01, flat=flat)
    assert verdicts("informative-bound", large_bound=rows) == [verdict]


def test_the_constant_is_blamed_only_while_the_general_inequality_stands():
    simplified = [bounds("simplified"), bounds("simplified", "burst", 100, 100, quantile=3.3)]
    row = found("simplified-inequality", bound=pd.concat([bounds(), *simplified])).squeeze()
    assert row["verdict"] == "fails"
    assert row["what_fails"].startswith("The constant 48: the error is 1.1 times the bound")
    assert "1152" in row["what_stands"]
    assert "at most 0.5 of the bound" in row["what_stands"]
    broken = pd.concat([bounds(over_lower=100, over_upper=100), *simplified])
    row = found("simplified-inequality", bound=broken).squeeze()
    assert "48" not in row["what_fails"]
    assert "1152" not in row["what_stands"]


@pytest.mark.parametrize(
    ("written", "mended", "verdict", "part"),
    [
        (70, 100, "holds", ""),
        (55, 100, "inconclusive", ""),
        (30, 100, "fails", "A normalisation by √n"),
        (30, 30, "fails", "The guarantee of the event"),
    ],
)
def test_the_event(written, mended, verdict, part):
    rows = pd.DataFrame(
        [("theorem", "sqrt_n", written), ("theorem", "n", mended), ("monte_carlo", "sqrt_n", 99)],
        columns=["weights", "normalisation", "held"],
    ).assign(draws=100)
    assert verdicts("event-monte-carlo", event=rows) == ["holds"]
    row = found("event-theorem", event=rows).squeeze()
    assert (row["verdict"], row["what_fails"].partition(":")[0]) == (verdict, part)


def test_a_rate_ignores_constants_and_sees_a_stray_logarithm():
    n = 2.0 ** np.arange(10, 15)
    rows = pd.DataFrame({"family": "grid", "n": n, "stated": np.log(n), "fiedler_bound": 100})
    for rho, rate, ceiling in ((50, "holds", "fails"), (np.log(n) ** 0.5, "fails", "holds")):
        doctored = rows.assign(rho=rho * np.log(n))
        assert verdicts("rho-grid", rho=doctored) == [rate]
        assert verdicts("rho-fiedler", rho=doctored) == [ceiling]


def rates(slope_adapts=True, ratio=1.0):
    p, s = np.array([(p, s) for p in (256, 4096, 65536) for s in (16, 64, 1024) if s < p]).T
    adaptive, flat = np.log(2 * np.e * p / s), np.log(p)
    errors = {"slope": adaptive if slope_adapts else flat, "lasso": flat, "lasso_told": adaptive}
    rows = pd.concat(
        pd.DataFrame({"estimator": name, "p": p, "sparsity": s, "error": 7 * error})
        for name, error in errors.items()
    )
    return rows.assign(family="star", replicates=9, slope_ratio=ratio, slope_ratio_se=0.01)


def test_the_headline_needs_each_estimator_to_follow_its_own_logarithm():
    assert verdicts("rate", rate=rates()) == ["holds"]
    assert verdicts("rate", rate=rates(slope_adapts=False)) == ["fails"]
    assert verdicts("rate", rate=rates().query("p == 65536")) == ["inconclusive"]
    for ratio, verdict in ((1, "holds"), (1.1, "inconclusive"), (1.2, "fails")):
        assert verdicts("rate-told", rate=rates(ratio=ratio)) == [verdict]


def test_equal_fdr_is_not_won_by_discovering_more():
    path = pd.DataFrame(
        {"alpha": [1, 2, 3, 4], "fdr": [0.8, 0.7, 0.5, 0], "tdr": [0.8, 0.6, 0.2, 0], "sigma": 1}
    ).assign(constant=[False, False, False, True], chance_fdr=1)
    assert [tdr_at(path, fdr) for fdr in (0.9, 0.6, 0.3)] == pytest.approx([0.9, 0.4, 0])
    lasso = path.assign(estimator="lasso", mse=[2, 1, 3, 4])
    for fdr, gain, verdict in (
        (path["fdr"], 0.1, "holds"),
        (path["fdr"], -0.1, "fails"),
        (0.95, 0.1, "fails"),  # It finds more, but never at Graph-Lasso's FDR.
    ):
        slope = path.assign(estimator="slope", mse=[1, 2, 3, 4], fdr=fdr, tdr=path["tdr"] + gain)
        rows = pd.concat(own.assign(replicate=r) for own in (lasso, slope) for r in range(3))
        assert verdicts("equal-fdr", tuning=rows) == [verdict] * 2


def test_an_absent_graph_is_not_run_and_no_claim_is_left_out(judged):
    oracle = [fits(sigma=0.8, tdr=1.1), fits(sigma=0.4, tdr=0.9)]
    table = judged("noise", pd.concat([*oracle, fits(sigma=0.8, tdr=0).assign(tuning="formula")]))
    assert list(table)[:6] == ["claim", "setting", "measured", "interval", "verdict", "source"]
    assert table["claim"].unique().tolist() == [claim.statement for claim in CLAIMS]
    assert not table.duplicated(["claim", "setting"]).any()
    assert table[table["id"] == "map-tdr"][["setting", "verdict", "figures"]].values.tolist() == [
        ["town, σ = 0.8, 20 replicates", "holds", "town_infection town_noise"],
        ["paris", "not run", ""],
    ]


def test_a_sweep_without_oracle_tuning_decides_nothing(judged):
    rows = fits(sigma=0.8)
    rows.loc[rows["estimator"] != "laplacian", "tuning"] = "formula"
    assert set(judged("noise", rows)["verdict"]) == {"not run"}


def test_each_statement_of_the_authors_has_one_verdict_over_all_graphs():
    table = judge({"bound": {"a": bounds(), "b": bounds(over_lower=99, over_upper=99)}})
    stated = table[table["source"] == "authors"].set_index("id")
    assert stated.index.is_unique
    assert stated.loc["oracle-inequality", ["setting", "verdict"]].tolist() == ["a and b", "fails"]


def test_whether_the_paper_reproduces_follows_the_run():
    def short(**studies):
        return answers(judge({name: {"g": rows} for name, rows in studies.items()}))[0].short

    refuted = pd.concat([bounds(), bounds("simplified", "burst", 100, 100)])
    assert short().startswith("This run cannot say. 0 of")
    assert short(bound=bounds(), rate=rates()).startswith("Yes. 2 of")
    assert short(bound=bounds(), rate=rates(slope_adapts=False)).startswith("No. 1 of")
    corrected = short(bound=refuted, rate=rates())
    assert corrected.startswith("Yes, with corrections.")
    assert "the constant 48." in corrected


def test_the_advice_follows_the_run(judged):
    for low, high, advice in (
        (
            1.3,
            0.9,
            "Graph-Lasso at low noise, by up to 23%; Graph-Slope at high noise, by up to 10%",
        ),
        (
            0.9,
            1.3,
            "Graph-Slope at low noise, by up to 10%; Graph-Lasso at high noise, by up to 23%",
        ),
    ):
        rows = pd.concat([fits(sigma=0.1, mse=low), fits(sigma=0.8, mse=high)])
        assert advice in answers(judged("noise", rows))[1].short
    for fdr, lead in (
        (0.9, "Not far. Tuned on the maps, 90%"),
        (0.1, "Mostly. Tuned on the maps, 10%"),
    ):
        assert answers(judged("noise", rows.assign(fdr=fdr)))[2].short.startswith(lead)
    assert {answer.short for answer in answers(judge({}))[1:]} == {"This run did not test it."}


def test_intervals_agree_with_scipy():
    sample = [1.0, 2, 4, 9]
    expected = stats.ttest_1samp(sample, 0).confidence_interval(0.99)
    np.testing.assert_allclose(mean_interval(sample, among=5), [4, *expected])
    for count in (0, 3, 10):
        expected = stats.binomtest(count, 10).proportion_ci()
        np.testing.assert_allclose(share_interval(count, 10), expected)
    line = stats.linregress([0, 1, 2, 3], sample)
    expected = line.slope, *stats.t.interval(0.95, 2, line.slope, line.stderr)
    np.testing.assert_allclose(coefficient_intervals([0, 1, 2, 3], sample), [expected])


def test_the_interval_of_a_ratio_covers_it():
    rng = np.random.default_rng(0)
    bottoms = rng.gamma(9, size=(1000, 30))
    tops = 2 * bottoms + rng.standard_normal(bottoms.shape)
    _, low, high = np.transpose([ratio_interval(*pair) for pair in zip(tops, bottoms, strict=True)])
    assert np.mean((low < 2) & (high > 2)) == pytest.approx(0.95, abs=0.02)
