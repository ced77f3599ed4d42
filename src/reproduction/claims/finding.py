"""A claim, and how an interval becomes its verdict."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

HOLDS, FAILS, INCONCLUSIVE, NOT_RUN = VERDICTS = ("holds", "fails", "inconclusive", "not run")


class Finding(NamedTuple):
    setting: str
    measured: str
    interval: str
    verdict: str


@dataclass(frozen=True)
class Claim:
    """A statement, and its test.

    Attributes:
        rule: in words, what `judge` measures and what makes the claim hold.
        evidence: the experiment whose rows `judge` takes, for one graph at a time.
    """

    statement: str
    rule: str
    evidence: str
    judge: Callable[[pd.DataFrame], Iterable[Finding]]


def at_most(limit: float, low: float, high: float) -> tuple[str, str]:
    """The interval and the verdict of the claim that a quantity is at most `limit`."""
    return _decide(low, high, holds=high <= limit, fails=low > limit)


def above(limit: float, low: float, high: float) -> tuple[str, str]:
    """The same, for the claim that it exceeds `limit`."""
    return _decide(low, high, holds=low > limit, fails=high <= limit)


def number(value: float, digits: int = 3) -> str:
    """So many significant digits, with no exponent on a large number and no sign on 0."""
    return f"{float(f'{value:.{digits}g}') + 0:,.10g}"


def _decide(low: float, high: float, *, holds: bool, fails: bool) -> tuple[str, str]:
    interval = "" if math.isnan(low + high) else f"[{number(low, 4)}, {number(high, 4)}]"
    return interval, HOLDS if holds else FAILS if fails else INCONCLUSIVE
