"""Doctored results flip each kind of verdict."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from reproduction.claims.empirical import tdr_at
from reproduction.claims.verdicts import CLAIMS, gather, judge
from reproduction.simulation.intervals import mean_interval, share_interval


def verdicts(claim, experiment, rows):
    table = judge({experiment: {"g": rows}})
    return table["verdict"][table["claim"].str.contains(claim, regex=False)].tolist()


def fits(replicates=20, sigma=1.0, **slope):
    """The draws differ far more than the estimators do, so only a paired test tells them apart."""
    rng = np.random.default_rng(0)
    base = pd.DataFrame(rng.uniform(0.1, 0.7, (replicates, 3)), columns=["mse", "fdr", "tdr"])
    pieces = []
    for estimator in ("lasso", "slope", "slope_mc"):
        rows = base * rng.normal(1, 0.002, base.shape)
        for metric, factor in slope.items():
            rows[metric] *= factor if estimator == "slope" else 1
        pieces.append(rows.assign(estimator=estimator, sigma=sigma, replicate=base.index))
    return pd.concat(pieces, ignore_index=True)


@pytest.mark.parametrize(
    ("claim", "metric", "good", "bad"),
    [
        ("formula weights, Slope's TDR", "tdr", 1.02, 0.98),
        ("formula weights, Slope's MSE", "mse", 1.04, 1.06),
        ("formula weights, Slope's FDR", "fdr", 1.0, 1.1),
        ("raise Slope's TDR", "tdr", 0.98, 1.02),
        ("leave its MSE", "mse", 1.0, 0.9),
        ("leave its FDR", "fdr", 1.0, 0.9),
    ],
)
def test_paired_comparisons(claim, metric, good, bad):
    assert verdicts(claim, "sparsity", fits(**{metric: good})) == ["holds"]
    assert verdicts(claim, "sparsity", fits(**{metric: bad})) == ["fails"]
    assert verdicts(claim, "sparsity", fits(1, **{metric: good})) == ["inconclusive"]


def test_the_raw_data_and_the_worst_noise_level():
    assert verdicts("raw data", "sparsity", fits(mse=5)) == ["holds", "fails", "holds"]
    for factor, verdict in ((1, "holds"), (1.2, "fails"), (1.05, "inconclusive")):
        rows = pd.concat([fits(sigma=1, mse=0.5), fits(sigma=2, mse=factor)])
        assert verdicts("any noise level", "noise", rows) == [verdict]


@pytest.mark.parametrize(
    ("over_lower", "over_upper", "verdict"),
    [(0, 0, "holds"), (100, 0, "inconclusive"), (10, 10, "inconclusive"), (40, 40, "fails")],
)
def test_only_the_lower_end_confirms_and_only_the_upper_end_refutes(
    over_lower, over_upper, verdict
):
    rows = pd.DataFrame({"over_lower": [0, over_lower], "over_upper": [0, over_upper]}).assign(
        bound="general", weights="theorem", delta=0.05, replicates=100, lower=2.0, quantile=1.0
    )
    assert verdicts("The oracle inequality", "bound", rows.assign(signal="paper")) == [verdict]


@pytest.mark.parametrize(("held", "verdict"), [(70, "holds"), (55, "inconclusive"), (30, "fails")])
def test_the_event(held, verdict):
    rows = pd.DataFrame({"normalisation": ["n", "sqrt_n"], "held": [held, 100]})
    assert verdicts("by n as", "event", rows.assign(weights="theorem", draws=100)) == [verdict]


def test_a_rate_ignores_constants_and_sees_a_stray_logarithm():
    n = 2.0 ** np.arange(10, 15)
    rows = pd.DataFrame({"family": "grid", "n": n, "stated": np.log(n), "fiedler_bound": 100})
    for rho, rate, ceiling in ((50, "holds", "fails"), (np.log(n) ** 0.5, "fails", "holds")):
        doctored = rows.assign(rho=rho * np.log(n))
        assert verdicts("≲ log n", "rho", doctored) == [rate]
        assert verdicts("Fiedler", "rho", doctored) == [ceiling]


def test_equal_fdr_is_not_won_by_discovering_more():
    path = pd.DataFrame(
        {"alpha": [1, 2, 3, 4], "fdr": [0.9, 0.7, 0.5, 0], "tdr": [0.8, 0.6, 0.2, 0], "sigma": 1}
    ).assign(constant=[False, False, False, True])
    assert tdr_at(path, 0.6) == pytest.approx(0.4)
    assert np.isnan(tdr_at(path, 0.3))
    for gain, shift, verdict in ((0.1, 0, "holds"), (-0.1, 0, "fails"), (0.1, 1, "inconclusive")):
        lasso = path.assign(estimator="lasso", mse=[2, 1, 3, 4])
        slope = path.assign(estimator="slope", mse=[1, 2, 3, 4])
        slope[["fdr", "tdr"]] += [shift, gain]
        rows = pd.concat(own.assign(replicate=r) for own in (lasso, slope) for r in range(3))
        assert verdicts("equal FDR", "tuning", rows) == [verdict] * 2


def test_an_absent_graph_is_not_run_and_no_claim_is_left_out(tmp_path):
    oracle = pd.concat([fits(sigma=0.8, tdr=1.1), fits(sigma=0.4, tdr=0.9)]).assign(tuning="oracle")
    pd.concat([oracle, fits(sigma=0.8).assign(tuning="formula")]).to_parquet(tmp_path / "a.parquet")
    files = {"noise": {"town": [tmp_path / "a.parquet"], "paris": []}}
    table = judge(gather(files, {"town": 0.8, "paris": 0.8}))
    assert list(table) == ["claim", "setting", "measured", "interval", "verdict"]
    assert table["claim"].unique().tolist() == [claim.statement for claim in CLAIMS]
    rows = table[table["claim"].str.contains("on a map, Slope's TDR")]
    assert rows[["setting", "verdict"]].to_numpy().tolist() == [
        ["town, σ = 0.8, 20 replicates", "holds"],
        ["paris", "not run"],
    ]


def test_intervals_agree_with_scipy():
    sample = [1.0, 2, 4, 9]
    expected = stats.ttest_1samp(sample, 0).confidence_interval(0.99)
    np.testing.assert_allclose(mean_interval(sample, among=5), [4, *expected])
    for count in (0, 3, 10):
        expected = stats.binomtest(count, 10).proportion_ci()
        np.testing.assert_allclose(share_interval(count, 10), expected)
