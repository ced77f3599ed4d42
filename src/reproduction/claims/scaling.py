"""The slides' bounds on the inverse scaling factor ρ."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from reproduction.claims.finding import (
    AUTHORS,
    FAILS,
    HOLDS,
    Claim,
    Finding,
    at_most,
    listed,
    number,
)

GROWTH = 0.01  # A stray factor of √log n would add five times this exponent at n = 16,384.
ROUNDING = 1e-8  # The complete graph attains Fiedler's bound.


def _rate(family: str, table: pd.DataFrame) -> Iterator[Finding]:
    rows = table[table["family"] == family].tail(4)
    if len(rows) == 4:
        growth = np.diff(np.log(rows["rho"] / rows["stated"])) / np.diff(np.log(rows["n"]))
        growth = growth.round(6)
        interval, verdict = at_most(GROWTH, growth.min(), growth.max())
        measured = f"ρ over its stated rate goes as n to the power {number(growth[-1], 2)}".replace(
            "-", "−"
        )
        yield _finding(rows, measured, interval, verdict, growth[-1])


def _ceiling(column: str, family: str | None, table: pd.DataFrame) -> Iterator[Finding]:
    rows = table if family is None else table[table["family"] == family]
    if len(rows):
        ratio = (rows["rho"] / rows[column]).max()
        verdict = at_most(1 + ROUNDING, ratio, ratio)[1]
        yield _finding(rows, f"ρ is at most {ratio:.5g} times its bound", "exact", verdict, ratio)


def _finding(
    rows: pd.DataFrame, measured: str, interval: str, verdict: str, value: float
) -> Finding:
    sizes = f"n = {rows['n'].min():,} to {rows['n'].max():,}"
    fails = f"A bound on ρ: {measured}." if verdict == FAILS else ""
    stands = f"For {sizes}, {measured}." if verdict == HOLDS else ""
    setting = f"{listed(rows['family'])}, {sizes}"
    return Finding(setting, measured, interval, verdict, value, fails, stands)


def _claim(
    name: str, statement: str, rule: str, judge: Callable[[pd.DataFrame], Iterator[Finding]]
) -> Claim:
    rule += " ρ is in the Euclidean norm. In the slides' norm it is √n times smaller still."
    shown = ("theory_rho",), ("tables/rho.csv",)
    return Claim(f"rho-{name}", AUTHORS, statement, rule, "rho", judge, *shown)


_RATE = (
    f"ρ over the rate must grow no faster than n^{GROWTH} in each of the last three doublings of n."
    " The interval is the range of the three exponents."
)
_CEILING = "ρ, computed exactly, must be within the bound at every size."

CLAIMS = [
    _claim("grid", "ρ ≲ log n on the grid", _RATE, partial(_rate, "grid")),
    _claim("complete", "ρ ≲ 1/n on the complete graph", _RATE, partial(_rate, "complete")),
    _claim(
        "hypercube", "ρ ≤ 1 on the hypercube", _CEILING, partial(_ceiling, "stated", "hypercube")
    ),
    _claim("star", "ρ ≤ 1 on the star", _CEILING, partial(_ceiling, "stated", "star")),
    _claim("fiedler", "ρ ≤ √2 / Fiedler value", _CEILING, partial(_ceiling, "fiedler_bound", None)),
]
