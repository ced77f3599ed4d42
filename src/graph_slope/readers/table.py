"""A rectangle of text cells, found among a file's titles and blank rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from graph_slope.readers.columns import Columns, is_column_number, matching
from graph_slope.readers.numerals import MISSING, is_numeral, is_value
from graph_slope.readers.rows import Cells, Row, Rows, doubtful_comment, rowlike, split_rows

MAX_TITLE_ROWS = 30
SAMPLE = 1000  # rows that the first is compared with, to tell whether it is a header


@dataclass(frozen=True)
class Dialect:
    """How a table is written. What is None is found from the file."""

    header: bool | None
    separator: str | None
    decimal: str | None

    def __post_init__(self) -> None:
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise ValueError(f"`separator` must be one character, not {self.separator!r}")
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"`decimal` must be '.' or ',', not {self.decimal!r}")


@dataclass(frozen=True, eq=False, kw_only=True)
class Table(Columns):
    """Rows of one width, and the comments above them."""

    rows: Cells
    comments: dict[int, str]
    names_are_comment: bool = False

    @cached_property
    def head(self) -> list[Row]:
        return list(map(tuple, self.rows[:SAMPLE]))

    def cells(self, column: int) -> list[str]:
        return self.rows[:, column].tolist()


def read_table(
    text: str,
    dialect: Dialect,
    asked: Iterable[str | None],
    has_usual_names: Callable[[Row], object],
    starts_with_header: Callable[[Table], bool | None],
) -> Table:
    """Read a table, which is sure to have a header if it has one of the `asked` column names.

    Otherwise `starts_with_header` decides, and answers None if the first row could be either.
    Failing such a header, a comment with those names is one.
    """
    rows, separator, comments = split_rows(text, dialect.separator)
    width = _width(rows)
    fits = (rows.used <= width) & (width <= rows.widths)
    names = [name for name in asked if name and not is_column_number(name, width)]

    def has_asked_name(row: Row) -> bool:
        return any(matching(row, name) for name in names)

    def has_names(row: Row) -> bool:
        return has_asked_name(row) or bool(has_usual_names(row))

    def table_from(start: int) -> Table:
        for i in np.flatnonzero(~fits[start:]) + start:
            raise ValueError(
                f"line {rows.lines[i]} has {rows.widths[i]} cell{'s' * int(rows.widths[i] > 1)} "
                f"where the table has {width} columns; if it is not data, start it with '# '"
            )
        return Table(
            names=None,
            rows=rows.cells[rows.starts[start:, None] + np.arange(width)],
            lines=rows.lines[start:],
            width=width,
            comments=comments,
            separator=separator,
            decimal=dialect.decimal,
        )

    top = {i: rows.row(i)[:width] for i, ok in enumerate(fits[:MAX_TITLE_ROWS]) if ok}
    start = _skip_titles(top, rows, has_names)
    table, header = table_from(start), dialect.header
    if header is not False:
        found = has_asked_name(rows.row(start)) or starts_with_header(table)
        for comment in () if found else reversed(comments.values()):
            if (row := _as_names(comment, separator, width)) and has_names(row):
                return replace(table_from(0), names=row, names_are_comment=True)
        header = header or found
    line = rows.lines[start]
    if header is None:
        shown = separator.join(rows.row(start))[:60]
        raise ValueError(f"line {line}, {shown!r}, may be a header or data: set `header`")
    if not header:
        _check_last_comment(table, separator)
        # With no header to mark where the table starts, a line above it may be a damaged row.
        return table_from(0) if start else table
    if len(table.rows) == 1:
        raise ValueError(f"there are no rows under the header on line {line}")
    return replace(table, names=tuple(table.rows[0]), rows=table.rows[1:], lines=table.lines[1:])


def _as_names(comment: str, separator: str, width: int) -> Row | None:
    """Its words, if it has one for each column. People list them with any separator."""
    listed = re.sub(r"^[#%\s]*(\w+:\s+)?", "", comment)  # after a word like `Columns:`
    for mark in (",", separator, "\t", " "):
        if len(cells := listed.split(None if mark == " " else mark)) == width:
            return tuple(cell.strip(' \t"') for cell in cells)
    return None


def _check_last_comment(table: Table, separator: str) -> None:
    """Refuse to skip `#rstats,12` just above rows like it, unless their ids are numbers."""
    line = max(table.comments, default=0)
    row = rowlike(table.comments, separator, table.width).get(line)
    if row and not all(map(is_numeral, table.cells(0))):
        below = set(table.rows.flat)
        if any(is_numeral(cell) or cell in below for cell in row[1:]):
            raise doubtful_comment(line)


def _width(rows: Rows) -> int:
    """The number of cells in most rows, less the empty columns at the end."""
    counts = Counter(rows.widths.tolist())
    # One cell is a title. Of two widths that are as common, the first is the header's.
    common = max(counts, key=lambda n: (n > 1, counts[n]))
    return max(int(rows.used[rows.widths == common].max()), min(common, 2))


def _skip_titles(top: dict[int, Row], rows: Rows, names: Callable[[Row], bool]) -> int:
    """The row that `names` the columns, unless it follows data; else the first that is no title."""
    lines = rows.lines
    for i, row in top.items():
        follows_data = i - 1 in top and all(top[i - 1]) and lines[i - 1] == lines[i] - 1
        if names(row) and not follows_data:
            return i
    if any(len(row) > 1 for row in top.values()):
        return next((i for i, row in top.items() if any(row[1:])), 0)
    first = next((i for i, (cell,) in top.items() if is_value(cell) or cell.lower() in MISSING), 0)
    # Only a blank line tells a title above a name from a name above a damaged value.
    return first - 1 if first > 1 and lines[first - 1] > lines[first - 2] + 1 else 0
