"""The claims of the theory: the inequality, its event, and the bounds on ρ."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from reproduction.claims.finding import Claim, Finding, above, at_most, number
from reproduction.simulation.intervals import share_interval

GROWTH = 0.01  # A stray factor of √log n would add five times this exponent at n = 16,384.
ROUNDING = 1e-8  # The complete graph attains Fiedler's bound.

_NAMES = {
    "theorem": "the theorem's weights",
    "monte_carlo": "Monte Carlo weights at 1 − 1/(3p)",
    "monte_carlo_95": "Monte Carlo weights at 0.95",
    "slope": "formula weights",
    "slope_mc": "the figures' Monte Carlo weights",
    "paper": "signals of 8σ",
    "strong": "signals of 1000σ",
    "roughest": "the roughest signal",
}


def _inequality(bound: str, by: str, table: pd.DataFrame) -> Iterator[Finding]:
    for name, rows in table[table["bound"] == bound].groupby(by, sort=False):
        total, among = rows["replicates"], len(rows)
        # Only the bracket's upper end can refute the bound, and only its lower end confirm it.
        low = share_interval(rows["over_upper"], total, among)[0].max()
        high = share_interval(rows["over_lower"], total, among)[1].max()
        share, slack = (rows["over_lower"] / total).max(), (rows["lower"] / rows["quantile"]).min()
        measured = (
            f"share of draws over the bound {number(share)}; least bound/error {number(slack)}"
        )
        yield Finding(_NAMES[name], measured, *at_most(2 * rows["delta"].iloc[0], low, high))


def _event(normalisation: str, weights: list[str], table: pd.DataFrame) -> Iterator[Finding]:
    chosen = (table["normalisation"] == normalisation) & table["weights"].isin(weights)
    for row in table[chosen].itertuples():
        decision = above(0.5, *share_interval(row.held, row.draws))
        yield Finding(_NAMES[row.weights], f"frequency {number(row.held / row.draws)}", *decision)


def _rate(family: str, table: pd.DataFrame) -> Iterator[Finding]:
    rows = table[table["family"] == family].tail(4)
    if len(rows) == 4:
        growth = np.diff(np.log(rows["rho"] / rows["stated"])) / np.diff(np.log(rows["n"]))
        growth = growth.round(6)
        measured = f"exponent of ρ/rate {number(growth[-1])}"
        yield Finding(_sizes(rows), measured, *at_most(GROWTH, growth.min(), growth.max()))


def _ceiling(column: str, family: str | None, table: pd.DataFrame) -> Iterator[Finding]:
    for name, rows in table.groupby("family", sort=False):
        if family in (name, None):
            ratio = (rows["rho"] / rows[column]).max()
            verdict = at_most(1 + ROUNDING, ratio, ratio)[1]
            yield Finding(_sizes(rows), f"largest ρ/bound {ratio:.5g}", "exact", verdict)


def _sizes(rows: pd.DataFrame) -> str:
    return f"{rows['family'].iloc[0]}, n = {rows['n'].min():,} to {rows['n'].max():,}"


_INEQUALITY = (
    "The chance that the error exceeds the bound is at most 2δ, for the worst of the fixed signals."
    " The interval's top counts errors over a proven underestimate of the bound, and its bottom"
    " errors over a proven overestimate. Bound/error is the ratio of the underestimate to"
    " the error's quantile at 1 − 2δ."
)
_EVENT = "The event's probability, on fresh noise, is above ½."
_RATE = (
    f"ρ over the rate grows no faster than n^{GROWTH} in each of the last three doublings of n."
    " The interval is the range of the three exponents."
)
_CEILING = "ρ, computed exactly, is within the bound at every size."
_THEORY = ["theorem", "monte_carlo", "monte_carlo_95"]

CLAIMS = [
    Claim(
        "The oracle inequality", _INEQUALITY, "bound", partial(_inequality, "general", "weights")
    ),
    Claim(
        "The simplified inequality, with the slides' constant 48",
        f"{_INEQUALITY} The roughest signal is built to be the hardest case.",
        "bound",
        partial(_inequality, "simplified", "signal"),
    ),
    Claim(
        "The theorem's event, divided by n as the objective requires",
        _EVENT,
        "event",
        partial(_event, "n", _THEORY),
    ),
    Claim(
        "The theorem's event, divided by √n as the slides write it",
        _EVENT,
        "event",
        partial(_event, "sqrt_n", _THEORY),
    ),
    Claim(
        "The theorem covers the weights used in the figures",
        f"{_EVENT} It is divided by n. The slides do not claim this.",
        "event",
        partial(_event, "n", ["slope", "slope_mc"]),
    ),
    Claim("ρ ≲ log n on the grid", _RATE, "rho", partial(_rate, "grid")),
    Claim("ρ ≲ 1/n on the complete graph", _RATE, "rho", partial(_rate, "complete")),
    Claim("ρ ≤ 1 on the hypercube", _CEILING, "rho", partial(_ceiling, "stated", "hypercube")),
    Claim("ρ ≤ 1 on the star", _CEILING, "rho", partial(_ceiling, "stated", "star")),
    Claim("ρ ≤ √2 / Fiedler value", _CEILING, "rho", partial(_ceiling, "fiedler_bound", None)),
]
