"""Splitting delimited text into rows of cells."""

import csv
import re
import threading
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from graph_slope.readers.numerals import is_numeral

Row = tuple[str, ...]

_SAMPLE_LINES = 100
_COMMENT = r"^ *(?!#N/A|#[A-Z/0]+[!?])[#%].*"  # A spreadsheet's #N/A or #DIV/0! is a cell.
_QUOTED = r'(?<!\w)"(?:[^"]++|"")*+"(?!\w)'
# A quoted cell may run over several lines, none of which is a comment.
_COMMENT_OR_QUOTED = re.compile(f"(?m)({_COMMENT})|{_QUOTED}")
_TRAILING_COMMENT = re.compile(r"(?m) # [^\"\n]*$")
_NETWORKX_ATTRIBUTES = re.compile(r"(?m) \{('.*)?\}$")
_CELL_LIMIT_LOCK = threading.Lock()


class Comment(NamedTuple):
    """A line that starts with # or %."""

    line: int
    text: str

    def as_row(self, separator: str, width: int) -> Row | None:
        """Its cells, if it could be a row whose first id starts with that sign."""
        cells = tuple(map(str.strip, _rough_cells(self.text, separator)))
        return cells if re.match(r"[#%]\w", self.text) and len(cells) == width > 1 else None

    def as_names(self, separator: str, width: int) -> Row | None:
        """Its words, if it has one for each column. People list them with any separator."""
        listed = re.sub(r"^[#%\s]*(\w+:\s+)?", "", self.text)  # after a word like `Columns:`
        for mark in (",", separator, "\t", " "):
            cells = listed.split(None if mark == " " else mark)
            if len(cells) == width:
                return tuple(cell.strip(' \t"') for cell in cells)
        return None

    def doubt(self) -> ValueError:
        return ValueError(
            f"line {self.line} may be a comment or a row: put a space after its {self.text[0]}, "
            "or its first cell in quotation marks"
        )


class Rows(NamedTuple):
    """The rows that hold something, the line that each starts on, and the comments above them."""

    rows: list[Row]
    lines: list[int]
    separator: str
    comments: list[Comment]


def split_rows(text: str, separator: str | None) -> Rows:
    """Split at `separator`, where " " is any run of blanks; find it if it is None."""
    if re.match(r"\s*(<[?!a-zA-Z][^>\n]*[\s=][^>\n]*>|[{\[]\s*[{\[\"])", text):
        raise ValueError("this is XML, HTML or JSON, not a table")
    if text.startswith("%%MatrixMarket"):
        raise ValueError("this is a Matrix Market file (`format` 'mtx'), not a table")
    if re.match(r"(?i)\s*\*(vertices|network)\s", text):
        raise ValueError("this is a Pajek file (`format` 'pajek'), not a table")
    text = _NETWORKX_ATTRIBUTES.sub("", text)
    bare, comments = _without_comments(text)
    separator = separator or _find_separator(bare)
    rows, lines = _parse(bare, separator)
    width = len(rows[-1])
    if suspects := {c.line: row[0] for c in comments if (row := c.as_row(separator, width))}:
        # `#red,ann` is a row, if `#red` is an id in another.
        cells = {cell for row in rows for cell in row}
        if kept := {line for line, first in suspects.items() if first in cells}:
            bare, comments = _without_comments(text, kept)
            rows, lines = _parse(bare, separator)
    for comment in comments:
        if comment.line > lines[0] and comment.line in suspects:
            raise comment.doubt()
    return Rows(rows, lines, separator, [c for c in comments if c.line < lines[0]])


def _without_comments(text: str, kept: Container[int] = ()) -> tuple[str, list[Comment]]:
    """Empty the lines of comments, but those `kept`."""
    pieces, comments, line, done = [], [], 1, 0
    if re.search(f"(?m){_COMMENT}", text):
        for match in _COMMENT_OR_QUOTED.finditer(text):
            if match[1]:
                line += text.count("\n", done, match.start())
                pieces.append(text[done : match.end() if line in kept else match.start()])
                done = match.end()
                if line not in kept:
                    comments.append(Comment(line, match[1].lstrip()))
    return "".join([*pieces, text[done:]]), comments


def _parse(text: str, separator: str) -> tuple[list[Row], list[int]]:
    if '\n""' in text:  # This is how pandas writes a missing value that is alone on its line.
        text = re.sub(r'(?m)^""$', "NA", text) if separator not in text else text
    reader = csv.reader(
        _lines(text, separator), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows, lines, line = [], [], 1
    try:
        with _cells_up_to(len(text)):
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
    return rows, lines


@contextmanager
def _cells_up_to(length: int) -> Iterator[None]:
    """Lift csv's limit on a cell, which a geometry exceeds. It has only one, for the process."""
    with _CELL_LIMIT_LOCK:
        usual = csv.field_size_limit(max(length, csv.field_size_limit()))
        try:
            yield
        finally:
            csv.field_size_limit(usual)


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
