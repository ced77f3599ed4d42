"""The oracle inequality, in its general and its simplified form."""

from collections.abc import Iterator

import pandas as pd

from reproduction.claims.finding import (
    AUTHORS,
    FAILS,
    HOLDS,
    INCONCLUSIVE,
    OURS,
    Claim,
    Finding,
    at_most,
    jointly,
    listed,
    number,
    span,
)
from reproduction.simulation.intervals import share_interval


def _judged(table: pd.DataFrame, bound: str) -> pd.DataFrame:
    """Each signal's verdict. Only the bracket's upper end can refute, and its lower end confirm.

    One signal would refute the inequality, so that end of the interval allows for their number.
    """
    rows = table[table["bound"] == bound]
    low = share_interval(rows["over_upper"], rows["replicates"], len(rows))[0]
    high = share_interval(rows["over_lower"], rows["replicates"])[1]
    decisions = [at_most(*ends) for ends in zip(2 * rows["delta"], low, high, strict=True)]
    intervals, verdicts = zip(*decisions, strict=True)
    return rows.assign(interval=intervals, verdict=verdicts)


def _overall(rows: pd.DataFrame, what_fails: str, what_stands: str) -> Finding:
    """The joint verdict, with the interval of the signal that comes closest to its bound."""
    verdict, shares = jointly(rows["verdict"]), rows["quantile"] / rows["lower"]
    closest = shares[rows["verdict"] == verdict].idxmax()
    measured = f"{rows['over_upper'].sum():,} of {rows['replicates'].sum():,} errors surely exceed"
    measured += f" the bound; the error's quantile is at most {number(shares.max())} times it"
    setting, interval = listed(rows["graph"]), rows["interval"][closest]
    return Finding(setting, measured, interval, verdict, shares.max(), what_fails, what_stands)


def _excess(refuted: pd.DataFrame) -> str:
    ratios, fewest = refuted["quantile"] / refuted["upper"], refuted["sparsity"].min()
    return (
        f"the error is {span(ratios)} times the bound on {len(refuted)} of the signals"
        f" ({listed(refuted['graph'])}), the sparsest of which has {fewest} jumps"
    )


def _general(table: pd.DataFrame) -> Iterator[Finding]:
    rows = _judged(table, "general")
    refuted, confirmed = (rows[rows["verdict"] == verdict] for verdict in (FAILS, HOLDS))
    fails = f"The inequality itself: {_excess(refuted)}." if len(refuted) else ""
    stands = ""
    if len(confirmed):
        loose = (confirmed["lower"] > 1).sum()
        stands = (
            f"It is confirmed in {len(confirmed)} of {len(rows)} cases. In {loose} of those the"
            " bound is above σ², the raw data's error, and so says little."
        )
        if len(telling := confirmed[confirmed["upper"] < 1]):
            stands += f" In {len(telling)} it is below σ² ({listed(telling['graph'])})."
    yield _overall(rows, fails, stands)


def _simplified(table: pd.DataFrame) -> Iterator[Finding]:
    if "simplified" not in set(table["bound"]):  # The large graph has the general bound alone.
        return
    rows = _judged(table, "simplified")
    refuted, usual = rows[rows["verdict"] == FAILS], rows[rows["signal"] == "paper"]
    general_stands = FAILS not in set(_judged(table, "general")["verdict"])
    fails, stands = "", []
    if len(refuted):
        part = "The constant 48" if general_stands else "The simplified inequality"
        fails = f"{part}: {_excess(refuted)}."
        if "paper" not in set(refuted["signal"]):
            fails += " They are built to be hard, and are of 1000σ where the paper's are of 8σ."
    if general_stands:
        stands.append(
            "The rate stands: the general inequality implies this one with 1152 in place of 48,"
            " and its last two terms doubled."
        )
    if jointly(usual["verdict"]) == HOLDS:
        share = number((usual["quantile"] / usual["lower"]).max(), 2)
        stands.append(f"On signals of 8σ the error is at most {share} of the bound as written.")
    yield _overall(rows, fails, " ".join(stands))


def _informative(table: pd.DataFrame) -> Iterator[Finding]:
    for row in _judged(table, "general").itertuples():
        telling = row.upper < min(1, row.flat)
        measured = (
            f"error {number(row.quantile)}σ², bound {span([row.lower, row.upper])}σ²;"
            f" the best constant's error is {number(row.flat)}σ²"
        )
        verdict = row.verdict if telling or row.verdict == FAILS else INCONCLUSIVE
        setting = f"{row.graph}, {row.sparsity} jumps, {row.replicates} draws"
        yield Finding(setting, measured, row.interval, verdict, row.upper)


_RULE = (
    "Each fixed signal is fitted under fresh noise, and the chance that its error exceeds the bound"
    " must be at most 2δ. The bound depends on κ, so it is only known to lie between two numbers."
    " Errors under the lower one confirm it, and errors over the upper one refute it."
)

CLAIMS = [
    Claim(
        "oracle-inequality",
        AUTHORS,
        "The oracle inequality",
        f"{_RULE} The weights are the theorem's, and its Monte Carlo weights.",
        "bound",
        _general,
        ("theory_bound", "theory_large"),
        ("tables/bound.csv", "tables/large_bound.csv"),
        "With probability at least 1 − 2δ, for every s and every β with at most s jumps,"
        " ‖β̂ − β*‖²/n ≤ ‖β − β*‖²/n + (3Λ(λ, s)/κ(s) + (σ + 2σ√(2 log(1/δ)))/√n)²",
        also=("large_bound",),
    ),
    Claim(
        "simplified-inequality",
        AUTHORS,
        "The simplified inequality, with the slides' constant 48",
        f"{_RULE} The weights are the theorem's.",
        "bound",
        _simplified,
        ("theory_bound",),
        ("tables/bound.csv",),
        "If β* has s jumps, then with probability at least 1 − 2δ,"
        " ‖β̂ − β*‖²/n ≤ σ²/n · (48 ρ² s log(2ep/s) / (n κ(s)²) + 2 + 16 log(1/δ))",
    ),
    Claim(
        "informative-bound",
        OURS,
        "The oracle inequality holds where its bound is below σ²",
        f"{_RULE} The test counts only if both the raw data and the best constant would exceed"
        " the bound.",
        "large_bound",
        _informative,
        ("theory_large",),
        ("tables/large_bound.csv",),
    ),
]
