"""Our questions on our own additions: `find_boundaries` and the adaptive estimator."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd

from reproduction.claims.comparisons import LOSS, RULES
from reproduction.claims.finding import OURS, Claim, Finding, above, at_most, number, span
from reproduction.claims.infections import by_noise
from reproduction.simulation.intervals import share_interval, student_margin
from reproduction.simulation.signals import HALF_JUMP


def _pooled(table: pd.DataFrame) -> Iterator[tuple[str, Any]]:
    """The setting and the row of `find_boundaries`, at low noise and then at high."""
    ours = table[table["estimator"] == "find_boundaries"].sort_values("sigma")
    for noise, rows in ours.groupby("noise", sort=False):
        row = rows.iloc[0]
        replicates = f"{row['replicates']:,} replicate{'s' * int(row['replicates'] > 1)}"
        yield f"{noise} noise, σ = {span(rows['sigma'])}, {replicates}", row


def _keeps_rate(table: pd.DataFrame) -> Iterator[Finding]:
    for setting, row in _pooled(table):
        mean, margin = row["pooled_fdr"], student_margin(row["replicates"], row["pooled_fdr_se"])
        # Replicates without any false edge show no spread, but prove only as much as their number.
        high = mean + margin if mean else share_interval(0, row["replicates"])[1]
        measured = f"FDR {number(mean)} at a nominal {number(row['level'])}"
        yield Finding(setting, measured, *at_most(row["level"], max(mean - margin, 0), high), mean)


def _finds_more(table: pd.DataFrame) -> Iterator[Finding]:
    for setting, row in _pooled(table):
        gain, margin = row["pooled_gain"], student_margin(row["replicates"], row["pooled_gain_se"])
        measured = f"TDR {number(row['pooled_tdr'])} against {number(row['pooled_tdr'] - gain)}"
        measured += f", a difference of {number(gain)}"
        yield Finding(setting, measured, *above(0, gain - margin, gain + margin), gain)


_POOLED = f"pooled over low noise, where σ is below {HALF_JUMP} of a jump, and over high noise."
_EVIDENCE = ("{graph}_boundaries",), ("tables/{graph}/boundaries.csv",)

CLAIMS = [
    Claim(
        "boundaries-fdr",
        OURS,
        "The FDR of find_boundaries is at most its nominal level",
        f"The FDR on infections is {_POOLED} Its whole interval must be at most the nominal level,"
        " so a rate that is close to that level is inconclusive. If no replicate has a false edge,"
        " the interval is that of the chance of one.",
        "boundaries",
        _keeps_rate,
        *_EVIDENCE,
    ),
    Claim(
        "boundaries-tdr",
        OURS,
        "find_boundaries has a higher TDR than Benjamini–Hochberg, which is told σ",
        f"The TDR on infections is {_POOLED} {RULES['tdr']} {LOSS}",
        "boundaries",
        _finds_more,
        *_EVIDENCE,
    ),
    *(
        Claim(
            f"adaptive-{rival}",
            OURS,
            f"The adaptive estimator, self-tuned, has a lower MSE than oracle-tuned {label}",
            f"MSE/σ² is {_POOLED} {RULES['mse']} {LOSS}",
            "noise",
            partial(by_noise, ("adaptive", rival)),
            ("{graph}_noise",),
            ("tables/{graph}/noise.csv",),
        )
        for rival, label in (("lasso", "Graph-Lasso"), ("slope", "Graph-Slope"))
    ),
]
