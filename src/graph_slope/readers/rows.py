"""Splitting delimited text into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from graph_slope.readers.numerals import is_numeral

Row = tuple[str, ...]

_SAMPLE_LINES = 100
_COMMENT = re.compile(r"(?m)^ *[#%].*")
_TRAILING_COMMENT = re.compile(r"(?m) # [^\"\n]*$")
_NETWORKX_ATTRIBUTES = re.compile(r"(?m) \{('.*)?\}$")


class Rows(NamedTuple):
    """The rows that hold something, and the line that each starts on."""

    rows: list[Row]
    lines: list[int]
    separator: str


def split_rows(text: str, separator: str | None) -> Rows:
    """Split at `separator`, where " " is any run of blanks; find it if it is None."""
    if re.match(r"\s*(<[?!a-zA-Z][^>\n]*[\s=][^>\n]*>|[{\[]\s*[{\[\"])", text):
        raise ValueError("this is XML, HTML or JSON, not a table")
    if text.startswith("%%MatrixMarket"):
        raise ValueError("this is a Matrix Market file (`format` 'mtx'), not a table")
    bare = _NETWORKX_ATTRIBUTES.sub("", _COMMENT.sub("", text))
    separator = separator or _find_separator(bare)
    rows, lines = [], []
    reader = csv.reader(
        _lines(bare, separator), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            row = tuple(map(str.strip, cells))
            if any(row):
                rows.append(row)
                lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line} has a misplaced quotation mark ({error})") from error
    if not rows:
        raise ValueError("the file holds only comments and blank rows")
    _check_comments(text, lines[0], len(rows[-1]), separator)
    return Rows(rows, lines, separator)


def _lines(text: str, separator: str) -> Iterable[str]:
    if separator != " ":
        return (line + "\n" for line in text.split("\n"))
    return map(str.strip, _TRAILING_COMMENT.sub("", text.replace("\t", " ")).split("\n"))


def _rough_cells(line: str, separator: str) -> list[str]:
    """Split one line well enough to count its cells, whatever its quotation marks."""
    line = re.sub(r'"[^"]*"', "quoted", line)
    return line.split(None if separator == " " else separator)


def _find_separator(text: str) -> str:
    """The separator that gives the most lines one width; of equals, the least common in text."""
    head = text.lstrip().split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    top = [_TRAILING_COMMENT.sub("", line).strip(" ") for line in head]
    # A title has no say, and a blank line sets it apart.
    blocks = [list(block) for filled, block in groupby(top, bool) if filled]
    sample = max((block for block in blocks if len(block) > 1), key=len, default=top)

    def agreement(separator: str) -> int:
        rows = [row for line in sample if len(row := _rough_cells(line, separator)) > 1]
        if separator == " ":
            # The blanks in `New York,5` separate nothing, unlike those in `1 2 0,5`.
            rows = [r for r in rows if all(is_numeral(c) for c in r if re.search("[,;|]", c))]
        return max(Counter(map(len, rows)).values(), default=0)

    best = max("\t; ,|", key=agreement)
    if best == " " and agreement(" ") == agreement(","):
        for line in sample:
            if "," in line and not all(map(is_numeral, line.split())):
                raise ValueError(f"{line!r} may be split at blanks or at commas: set `separator`")
    return best


def _check_comments(text: str, first_line: int, width: int, separator: str) -> None:
    """Refuse to skip `#rstats,12` in the midst of a table."""
    for comment in _COMMENT.finditer(text):
        if re.match(r" *[#%]\w", comment[0]) and len(_rough_cells(comment[0], separator)) == width:
            line = text.count("\n", 0, comment.start()) + 1
            if line > first_line:
                raise ValueError(
                    f"line {line} may be a comment or a row: put a space after its "
                    f"{comment[0].strip()[0]}, or its first cell in quotation marks"
                )
