"""Splitting delimited text into rows of cells."""

import csv
import re
import threading
from collections import Counter
from collections.abc import Iterable
from io import StringIO
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graph_slope.readers.numerals import is_numeral
from graph_slope.typing import Integers

Row = tuple[str, ...]
Cells = NDArray[Any]  # of str

_SAMPLE_LINES = 100
_NO_TABLES = {
    r"<[?!a-z][^>\n]*[\s=][^>\n]*>|[{\[]\s*[{\[\"]": "XML, HTML or JSON",
    r"%%MatrixMarket": "a Matrix Market file (`format` 'mtx')",
    r"\*(vertices|network)\s": "a Pajek file (`format` 'pajek')",
}
_QUOTED = r'"(?<!\w")(?:[^"]++|"")*+"(?!\w)'
# A spreadsheet's #N/A or #DIV/0! is no comment, and neither is a line within a quoted cell.
_COMMENT_OR_QUOTED = re.compile(rf"(?m)^ *((?!#N/A|#[A-Z/0]+[!?])[#%].*)|{_QUOTED}")
_TRAILING_COMMENT = re.compile(r"(?m) # [^\"\n]*$")
_NETWORKX_ATTRIBUTES = re.compile(r"(?m) \{('.*)?\}$")
_CELL_LIMIT_LOCK = threading.Lock()


class Rows(NamedTuple):
    """All the cells, end to end, and an entry in the other arrays for each row that holds any."""

    cells: Cells
    starts: Integers
    widths: Integers
    used: Integers  # its width, less the empty cells at its end
    lines: Integers

    def row(self, i: int) -> Row:
        return tuple(self.cells[self.starts[i] :][: self.widths[i]])


def split_rows(text: str, separator: str | None) -> tuple[Rows, str, dict[int, str]]:
    """The rows, their separator, where " " is any run of blanks, and the comments by line."""
    for start, kind in _NO_TABLES.items():
        if re.match(rf"(?i)\s*({start})", text):
            raise ValueError(f"this is {kind}, not a table")
    text = _NETWORKX_ATTRIBUTES.sub("", text)
    comments = _find_comments(text)
    separator = separator or _find_separator(_without(text, comments))
    rows = _parse(_without(text, comments), separator)
    if suspects := rowlike(comments, separator, rows.widths[-1]):
        # `#red,ann` is a row, if `#red` is an id in another.
        ids = set(rows.cells)
        for line, row in suspects.items():
            if row[0] in ids:
                del comments[line]
        rows = _parse(_without(text, comments), separator)
    for line in comments:
        if line > rows.lines[0] and line in suspects:
            raise doubtful_comment(line)
    return rows, separator, {line: c for line, c in comments.items() if line < rows.lines[0]}


def rowlike(comments: dict[int, str], separator: str, width: int) -> dict[int, Row]:
    """The cells of each comment that could be a row whose first id starts with # or %."""
    rows = {n: _rough_cells(c, separator) for n, c in comments.items() if re.match(r".\w", c)}
    return {line: row for line, row in rows.items() if len(row) == width > 1}


def doubtful_comment(line: int) -> ValueError:
    return ValueError(
        f"line {line} may be a comment or a row: put a space after its first character, or its "
        "first cell in quotation marks"
    )


def _find_comments(text: str) -> dict[int, str]:
    comments, line, counted = {}, 1, 0
    last = max(text.rfind("#"), text.rfind("%"))
    for match in _COMMENT_OR_QUOTED.finditer(text) if last >= 0 else ():
        if match[1]:
            line, counted = line + text.count("\n", counted, match.start()), match.start()
            comments[line] = match[1]
        if match.end() > last:
            break
    return comments


def _without(text: str, lines: Iterable[int]) -> str:
    pieces = text.split("\n", max(lines, default=0))
    for line in lines:
        pieces[line - 1] = ""
    return "\n".join(pieces)


def _parse(text: str, separator: str) -> Rows:
    if separator not in text:  # pandas writes "" for a missing value that is alone on its line.
        text = re.sub(r'(?m)^""$', "NA", text)
    source: Iterable[str] = StringIO(text)
    if separator == " ":
        source = map(str.strip, StringIO(_TRAILING_COMMENT.sub("", text.replace("\t", " "))))
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    cells: list[str] = []
    ends, lines_read = [0], [0]
    # A geometry exceeds csv's limit on a cell, and there is one limit for the whole process.
    with _CELL_LIMIT_LOCK:
        usual = csv.field_size_limit(max(len(text), csv.field_size_limit()))
        try:
            for row in reader:
                cells += row
                ends.append(len(cells))
                lines_read.append(reader.line_num)
        except csv.Error as error:
            line = lines_read[-1] + 1
            raise ValueError(f"line {line} has a misplaced quotation mark ({error})") from error
        finally:
            csv.field_size_limit(usual)
    stripped, bounds = np.fromiter(map(str.strip, cells), object, len(cells)), np.array(ends)
    filled = np.append(0, np.flatnonzero(stripped) + 1)
    used = filled[np.searchsorted(filled, bounds[1:], "right") - 1] - bounds[:-1]
    if not (held := used > 0).any():
        raise ValueError("the file holds only comments and blank rows")
    lines = np.array(lines_read[:-1]) + 1
    return Rows(stripped, bounds[:-1][held], np.diff(bounds)[held], used[held], lines[held])


def _rough_cells(line: str, separator: str) -> Row:
    """Split one line well enough to count its cells, whatever its quotation marks."""
    line = re.sub(r'"[^"]*"', "quoted", line)
    return tuple(map(str.strip, line.split(None if separator == " " else separator)))


def _find_separator(text: str) -> str:
    """The separator that gives the most lines one width; of equals, the least common in text."""
    masked = re.sub(_QUOTED, "quoted", text.lstrip(), count=100 * _SAMPLE_LINES)
    head = masked.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    top = [_TRAILING_COMMENT.sub("", line).strip(" ") for line in head]
    # A title has no say, and a blank line sets it apart.
    blocks = [list(block) for filled, block in groupby(top, bool) if filled]
    sample = max((block for block in blocks if len(block) > 1), key=len, default=top)
    if 2 * sum(bool(re.fullmatch(r"[^\t; ,|]+", line)) for line in sample) > len(sample):
        return "\t"  # One value a line, perhaps under a name of several words.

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
