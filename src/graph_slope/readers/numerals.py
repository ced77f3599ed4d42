"""Numbers as people write them."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from graph_slope.typing import Floats

MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"})
BOOLEANS = {"true": 1.0, "false": 0.0}

_NUMERAL = re.compile(r"[-+−]?[.,]?\d[\d.,]*([\s'’]\d{3}[\d.,]*)*([eE][-+]?\d+)?(?<!,)")
_SIGNED = rf"[-−<>≤≥~$€£¥(]*\s?(?>{_NUMERAL.pattern})"
_QUANTITY = re.compile(rf"{_SIGNED}\s?[^\d\s]{{0,4}}")  # 1.2%, $900, <5, 12 kg
_ANNOTATED = re.compile(rf"{_SIGNED}(\s?[±(]|\s[a-zµμ°]|/\d+$)")  # 1.2 ± 0.1, 12 per 1000, 1/3
# A whole part whose thousands are set apart, where the decimal mark is a point.
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}([,\s'’]\d{3})+(?=\.|$)")
# Python's spelling, for each decimal mark. It would read 2020_1 as 20201.
_RESPELT = {".": str.maketrans("−_", "-?"), ",": str.maketrans("−_.,", "-?,.")}
_WORDS = BOOLEANS | dict.fromkeys(MISSING, math.nan)


class CellError(ValueError):
    """Its arguments are the position of a cell in its column, and what is wrong with it."""


def is_numeral(cell: str) -> bool:
    """Whether a cell looks like a number, with either decimal mark."""
    return _NUMERAL.fullmatch(cell) is not None


def is_value(cell: str) -> bool:
    """Whether a cell looks like a measurement: a number, with or without a unit, true or false."""
    return _QUANTITY.fullmatch(cell) is not None or cell.lower() in BOOLEANS


def holds_values(cells: Sequence[str]) -> bool:
    """A column like 1.2% or <5 counts, readable or not, so that no other takes its place."""
    are_values = (is_value(cell) or bool(_ANNOTATED.match(cell)) for cell in cells)
    return any(map(is_numeral, cells)) or 2 * sum(are_values) > sum(map(bool, cells))


def parse_numbers(cells: Sequence[str], separator: str | None, decimal: str | None) -> Floats:
    """Read a column of finite numbers, with NaN for the missing ones."""
    text = "".join(cells)
    if "%" in text and any(cell.endswith("%") for cell in cells):
        for row, cell in enumerate(cells):
            if cell.count("%") != 1 and cell.lower() not in MISSING | {"0"}:
                raise CellError(row, f"{cell!r} is not a percentage, unlike other cells")
        plain = [cell.removesuffix("%").rstrip() for cell in cells]
        return parse_numbers(plain, separator, decimal) / 100
    decimal = decimal or _decimal_mark(cells, separator)
    is_plain = text.translate(_RESPELT[decimal]) == text
    numbers = np.empty(len(cells))
    for row, cell in enumerate(cells):
        spelt = cell if is_plain else cell.translate(_RESPELT[decimal])
        try:
            numbers[row] = float(spelt)
        except ValueError:
            if (number := _unusual(spelt)) is None:
                mark = f" with the decimal mark {decimal!r}" if is_numeral(cell) else ""
                raise CellError(row, f"{cell!r} is not a number{mark}") from None
            numbers[row] = number
    for row in np.flatnonzero(np.isinf(numbers)).tolist():
        raise CellError(row, f"{cells[row]!r} is not finite")
    return numbers


def _unusual(cell: str) -> float | None:
    if grouped := _GROUPED.match(cell):
        with suppress(ValueError):
            return float(re.sub(r"[,\s'’]", "", grouped[0]) + cell[grouped.end() :])
    return _WORDS.get(cell.lower())


def _decimal_mark(cells: Sequence[str], separator: str | None) -> str:
    """The mark of the first number that can be read in only one way."""
    # Spreadsheets use semicolons where the comma is the decimal mark.
    usual = "," if separator == ";" else "."
    doubt = None
    for row, cell in enumerate(cells):
        if ("." in cell or "," in cell) and is_numeral(cell):
            mark, other = ".," if cell.rfind(".") > cell.rfind(",") else ",."
            if cell.count(mark) > 1:
                return other
            if not _GROUPED.fullmatch(cell.replace(".", ",")):
                return mark
            if mark != usual and doubt is None:
                problem = f"the {mark!r} in {cell!r} may mark decimals or thousands: set `decimal`"
                doubt = CellError(row, problem)
    if doubt:
        raise doubt
    return usual
