"""A rectangle of text cells, found among a file's titles and blank rows."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from operator import itemgetter

from graph_slope.readers.columns import Columns, is_column_number, matching
from graph_slope.readers.numerals import MISSING, is_numeral, is_value
from graph_slope.readers.rows import Comment, Row, split_rows

MAX_TITLE_ROWS = 30
SAMPLE = 1000  # rows that the first is compared with, to tell whether it is a header


@dataclass(frozen=True)
class Dialect:
    """How a table is written. What is None is found from the file."""

    header: bool | None
    separator: str | None
    decimal: str | None
    encoding: str

    def __post_init__(self) -> None:
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise ValueError(f"`separator` must be one character, not {self.separator!r}")
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"`decimal` must be '.' or ',', not {self.decimal!r}")


@dataclass(frozen=True, eq=False, kw_only=True)
class Table(Columns):
    """Rows of one width, and the comments above them."""

    rows: list[Row]
    comments: list[Comment]
    names_are_comment: bool = False

    def cells(self, column: int) -> list[str]:
        return list(map(itemgetter(column), self.rows))

    def heads_numbers(self, column: int) -> bool | None:
        """Whether the first row has a word in a column of numbers; None in any other column."""
        first, *below = (row[column] for row in self.rows[:SAMPLE])
        below = [cell for cell in below if cell.lower() not in MISSING]
        if 2 * sum(map(is_value, below)) <= sum(not cell.startswith("#") for cell in below):
            return None
        is_data = is_value(first) or first.lower().lstrip("+-") in MISSING | {"inf", "infinity"}
        return not is_data and not first.startswith("#") and any(map(str.isalpha, first))


def read_table(
    text: str,
    dialect: Dialect,
    asked: Iterable[str | None],
    has_usual_names: Callable[[Row], bool],
    starts_with_header: Callable[[Table], bool | None],
) -> Table:
    """Read a table, which is sure to have a header if it has one of the `asked` column names.

    Otherwise `starts_with_header` decides, and answers None if the first row could be either.
    Failing such a header, a comment with those names is one.
    """
    rows, lines, separator, comments = split_rows(text, dialect.separator)
    width = _width(rows)
    names = [name for name in asked if name and not is_column_number(name, width)]

    def has_asked_name(row: Row) -> bool:
        return any(matching(row, name) for name in names)

    def has_names(row: Row) -> bool:
        return has_asked_name(row) or has_usual_names(row)

    def table_from(start: int) -> Table:
        return Table(
            names=None,
            rows=_rectangle(rows[start:], lines[start:], width),
            lines=lines[start:],
            width=width,
            comments=comments,
            separator=separator,
            decimal=dialect.decimal,
        )

    start = _skip_titles(rows, lines, width, has_names)
    table = table_from(start)
    found = dialect.header is not False and (
        has_asked_name(rows[start]) or starts_with_header(table)
    )
    if not found and dialect.header is not False:
        for comment in reversed(comments):
            if (row := comment.as_names(separator, width)) and has_names(row):
                return replace(table_from(0), names=row, names_are_comment=True)
    header = found if dialect.header is None else dialect.header
    if header is None:
        shown = separator.join(rows[start])[:60]
        raise ValueError(f"line {lines[start]}, {shown!r}, may be a header or data: set `header`")
    if not header:
        _check_first_comment(table, separator)
        # With no header to mark where the table starts, a line above it may be a damaged row.
        return table_from(0) if start else table
    if len(table.rows) == 1:
        raise ValueError(f"there are no rows under the header on line {lines[start]}")
    return replace(table, names=table.rows[0], rows=table.rows[1:], lines=table.lines[1:])


def _check_first_comment(table: Table, separator: str) -> None:
    """Refuse to skip `#rstats,12` just above rows like it, unless their ids are numbers."""
    for comment in table.comments[-1:]:
        cells = comment.as_row(separator, table.width)
        if not cells or all(map(is_numeral, table.cells(0))):
            return
        below = {cell for row in table.rows for cell in row}
        if any(is_numeral(cell) or cell in below for cell in cells[1:]):
            raise comment.doubt()


def _width(rows: list[Row]) -> int:
    """The number of cells in most rows, less the empty columns at the end."""
    counts = Counter(map(len, rows))
    # One cell is a title. Of two widths that are as common, the first is the header's.
    width = common = max(counts, key=lambda n: (n > 1, counts[n]))
    while not any(row[width - 1] for row in rows if len(row) == common):
        width -= 1
    return max(width, min(common, 2))


def _fits(row: Row, width: int) -> bool:
    return len(row) >= width and not any(row[width:])


def _rectangle(rows: list[Row], lines: list[int], width: int) -> list[Row]:
    for row, line in zip(rows, lines, strict=True):
        if len(row) != width and not _fits(row, width):
            raise ValueError(
                f"line {line} has {len(row)} cell{'s' * (len(row) > 1)} where the table has "
                f"{width} columns; if it is not data, start it with '# '"
            )
    return [row[:width] for row in rows]


def _skip_titles(
    rows: list[Row], lines: list[int], width: int, names: Callable[[Row], bool]
) -> int:
    """The row that `names` the columns, unless it follows data; else the first that is no title."""
    top = [i for i, row in enumerate(rows[:MAX_TITLE_ROWS]) if _fits(row, width)]
    for i in top:
        follows_data = i - 1 in top and all(rows[i - 1][:width]) and lines[i - 1] == lines[i] - 1
        if names(rows[i]) and not follows_data:
            return i
    if width == 1:
        first = next((i for i in top if is_value(rows[i][0]) or rows[i][0].lower() in MISSING), 0)
        # Only a blank line tells a title above a name from a name above a damaged value.
        return first - 1 if first > 1 and lines[first - 1] > lines[first - 2] + 1 else 0
    return next((i for i in top if any(rows[i][1:])), 0)
