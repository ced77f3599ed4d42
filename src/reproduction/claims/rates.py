"""The paper's headline: what each jump costs Graph-Slope, and what it costs Graph-Lasso."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from reproduction.claims.finding import (
    AUTHORS,
    FAILS,
    HOLDS,
    OURS,
    Claim,
    Finding,
    above,
    at_most,
    fixed_span,
    jointly,
    listed,
    number,
    span,
)
from reproduction.simulation.intervals import coefficient_intervals, student_margin

LEEWAY = 0.25  # around an exponent of 0 or 1: halfway to where the two rates could be confused
MARGIN = 1.1  # "Matches" needs a margin, or two equal estimators could never be shown to be so.

_LOGARITHMS = {"slope": "log(2ep/s)", "lasso": "log p"}
_NAMES = {"slope": "Graph-Slope", "lasso": "Graph-Lasso"}


def exponents(table: pd.DataFrame) -> pd.DataFrame:
    """Fit error per jump = c · log(2ep/s)^a · (log p)^b to each family and estimator.

    A row has one exponent, and the value that the estimator's stated rate gives it.
    """
    found = []
    for (family, estimator), rows in table[table["estimator"].isin(_LOGARITHMS)].groupby(
        ["family", "estimator"], sort=False
    ):
        rates = np.log(np.column_stack([2 * np.e * rows["p"] / rows["sparsity"], rows["p"]]))
        fitted = coefficient_intervals(np.log(rates), np.log(rows["error"]))
        for owner, (exponent, low, high) in zip(_LOGARITHMS, fitted, strict=True):
            stated = int(owner == estimator)
            found.append((family, estimator, _LOGARITHMS[owner], stated, exponent, low, high))
    columns = ["family", "estimator", "logarithm", "stated", "exponent", "low", "high"]
    return pd.DataFrame(found, columns=columns)


def _near(stated: float, low: float, high: float) -> str:
    sides = above(stated - LEEWAY, low, high), at_most(stated + LEEWAY, low, high)
    return jointly(verdict for _, verdict in sides)


def _headline(table: pd.DataFrame) -> Iterator[Finding]:
    rows = exponents(table)
    rows["verdict"] = [_near(*row) for row in rows[["stated", "low", "high"]].to_numpy()]
    powers = {
        estimator: f"{_NAMES[estimator]}'s error per jump goes as "
        + " and ".join(
            f"{logarithm} to the power {fixed_span(fits['exponent'], 'z.2f')}"
            for logarithm, fits in own.groupby("logarithm", sort=False)
        )
        for estimator, own in rows.groupby("estimator", sort=False)
    }
    verdicts = rows.groupby("estimator", sort=False)["verdict"].agg(jointly)
    stands = [f"{powers[name]}." for name in verdicts.index[verdicts == HOLDS]]
    if stands:
        stands.append("That is with matched constants, on signals built for the rate to show.")
    refuted = [powers[name] for name in verdicts.index[verdicts == FAILS]]
    own = rows[(rows["estimator"] == "slope") & (rows["stated"] == 1)]
    yield Finding(
        f"{listed(table['family'])}, p = {span(table['p'], 9)}, s = {span(table['sparsity'], 9)}",
        "; ".join(powers.values()) if rows["exponent"].notna().all() else "too few sizes to fit",
        at_most(1, own["low"].min(), own["high"].max())[0],
        jointly(verdicts),
        own["exponent"].mean(),
        f"The rate, as a description of the error: {'; '.join(refuted)}." if refuted else "",
        " ".join(stands),
    )


def _matches(rival: str, table: pd.DataFrame) -> Iterator[Finding]:
    """One size would refute the match, so that end of the interval allows for their number."""
    for family, rows in table[table["estimator"] == rival].groupby("family", sort=False):
        ratios, counts, errors = rows["slope_ratio"], rows["replicates"], rows["slope_ratio_se"]
        low = (ratios - student_margin(counts, errors, len(rows))).max()
        high = (ratios + student_margin(counts, errors)).max()
        measured = f"Graph-Slope's error is {span(ratios)} times as large"
        yield Finding(str(family), measured, *at_most(MARGIN, low, high), ratios.max())


_SHOWN = ("theory_rate",), ("tables/rate.csv",)
_MATCH = (
    f"At every p and s, the mean paired ratio of the errors must be at most {number(MARGIN)}."
    " The interval is for the largest ratio."
)

CLAIMS = [
    Claim(
        "rate",
        AUTHORS,
        "Graph-Slope's rate is s·log(2ep/s), where Graph-Lasso's is s·log p",
        "Strong, isolated spikes are fitted as p and s grow, with one constant in all weights."
        " The error per jump, over σ²ρ², is fitted by c · log(2ep/s)^a · (log p)^b. On every family"
        f" of graphs, each estimator's own exponent must be within {LEEWAY} of 1, and the other"
        f" within {LEEWAY} of 0. The interval spans those of Graph-Slope's own exponent. The slides"
        " state upper bounds, so this asks more than they do.",
        "rate",
        _headline,
        *_SHOWN,
        "‖β̂ − β*‖² ∝ σ²ρ² s log(2ep/s) for Graph-Slope, and σ²ρ² s log(ep/δ) for Graph-Lasso",
    ),
    Claim(
        "rate-told",
        OURS,
        "Graph-Slope, not told s, matches Graph-Lasso told s",
        f"Graph-Lasso's weight takes log(2ep/s), with the true s, in place of log p. {_MATCH}",
        "rate",
        partial(_matches, "lasso_told"),
        *_SHOWN,
    ),
    Claim(
        "rate-tuned",
        OURS,
        "With the weights of its rate, Graph-Slope matches oracle-tuned Graph-Lasso",
        f"{_MATCH} The slides do not claim this, and no user can tune against the truth.",
        "rate",
        partial(_matches, "lasso_tuned"),
        *_SHOWN,
    ),
]
