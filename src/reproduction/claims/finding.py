"""A claim, and how an interval becomes its verdict."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

HOLDS, FAILS, INCONCLUSIVE, NOT_RUN = VERDICTS = ("holds", "fails", "inconclusive", "not run")
AUTHORS, OURS = "authors", "ours"


class Finding(NamedTuple):
    """A verdict in one setting.

    Attributes:
        value: the main number of `measured`.
        what_fails: for a statement of the authors, the part that fails, a colon, and the evidence.
        what_stands: for a statement of the authors, what the run supports.
    """

    setting: str
    measured: str
    interval: str
    verdict: str
    value: float = math.nan
    what_fails: str = ""
    what_stands: str = ""


@dataclass(frozen=True)
class Claim:
    """A statement of the authors' slides, or a question of ours, and its test.

    Attributes:
        rule: in words, what `judge` measures and what makes the claim hold.
        evidence: the study whose rows `judge` takes.
        judge: for the authors' statement, it takes the rows of all graphs and yields one finding.
            For ours, it takes one graph's, and yields a finding for each setting that applies.
        figures, tables: where to see the evidence. "{graph}" stands for the finding's graph.
        formula: the statement's mathematics, written out.
        also: further studies whose rows count towards the authors' statement.
    """

    id: str
    source: str
    statement: str
    rule: str
    evidence: str
    judge: Callable[[pd.DataFrame], Iterable[Finding]]
    figures: tuple[str, ...]
    tables: tuple[str, ...]
    formula: str = ""
    also: tuple[str, ...] = ()


def at_most(limit: float, low: float, high: float) -> tuple[str, str]:
    """The interval and the verdict of the claim that a quantity is at most `limit`."""
    return _decide(low, high, holds=high <= limit, fails=low > limit)


def above(limit: float, low: float, high: float) -> tuple[str, str]:
    """The same, for the claim that it exceeds `limit`."""
    return _decide(low, high, holds=low > limit, fails=high <= limit)


def below(limit: float, low: float, high: float) -> tuple[str, str]:
    """The same, for the claim that it is less than `limit`."""
    return _decide(low, high, holds=high < limit, fails=low >= limit)


def jointly(verdicts: Iterable[str]) -> str:
    """The verdict on a statement that needs all of its parts: one counterexample refutes it."""
    found = set(verdicts)
    return FAILS if FAILS in found else HOLDS if found == {HOLDS} else INCONCLUSIVE


def number(value: float, digits: int = 3) -> str:
    """So many significant digits, with no exponent on a large number and no sign on 0."""
    return f"{float(f'{value:.{digits}g}') + 0:,.10g}"


def span(values: Iterable[float], digits: int = 3) -> str:
    """The least value "to" the greatest, or one number if they read the same."""
    ordered = sorted(values)
    return " to ".join(dict.fromkeys(number(end, digits) for end in (ordered[0], ordered[-1])))


def fixed_span(values: Iterable[float], style: str) -> str:
    """Like `span`, in a format such as ".2f"."""
    ordered = sorted(values)
    ends = (format(end, style).replace("-", "−") for end in (ordered[0], ordered[-1]))
    return " to ".join(dict.fromkeys(ends))


def listed(names: Iterable[str]) -> str:
    """Distinct names, as in "a, b and c"."""
    *others, last = dict.fromkeys(names) or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def _decide(low: float, high: float, *, holds: bool, fails: bool) -> tuple[str, str]:
    interval = "" if math.isnan(low + high) else f"[{number(low, 4)}, {number(high, 4)}]"
    return interval, HOLDS if holds else FAILS if fails else INCONCLUSIVE
