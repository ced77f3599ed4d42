"""Whether a table's first row names its columns. The answer is None if it could be either."""

import re
from collections.abc import Callable, Container
from itertools import pairwise

from graph_slope._inputs.frames import named_ends
from graph_slope.readers.numerals import is_numeral
from graph_slope.readers.rows import Row
from graph_slope.readers.table import SAMPLE, Table

ID_NAME = re.compile(r"(?i)id|node|node[ _]?id|osmid|vertex")


def names_ends(row: Row) -> bool:
    return named_ends(row) is not None


def names_ids(row: Row) -> bool:
    # Past the first cell, `node` beside a number is more likely a category than a name.
    cells = row[:1] if any(map(is_numeral, row)) else row
    return any(map(ID_NAME.fullmatch, cells))


def heads_edges(table: Table, known_ids: Container[str] | None) -> bool | None:
    if table.width < 2:
        return False
    first, below = table.rows[0], table.rows[1:]
    words = [table.heads_numbers(column) for column in range(table.width)]
    named = named_ends(first)
    u, v = named or (0, 1)
    ends = {first[u], first[v]}
    if any(word for column, word in enumerate(words) if column not in (u, v)) or not first[0]:
        return True
    if _numbers_columns(table) or _counts_edges(table):
        if known_ids is not None and not all(end in known_ids for end in ends):
            return True
        if _numbers_columns(table):
            return _heads_ids(table, 2)
        is_only_mention = all(first[0] not in row[:2] for row in below)
        return False if known_ids is not None and is_only_mention else None
    shapes = {_shape(row[column]) for row in below[:SAMPLE] for column in (u, v)}
    like_ids = any(is_numeral(end) or _shape(end) in shapes for end in ends) or any(
        row[u] in ends or row[v] in ends for row in below if row != first
    )
    if like_ids != bool(named):
        return not like_ids
    if known_ids is not None:
        return not any(end in known_ids for end in ends)
    if words[u] and words[v]:
        return True
    return False if any(map(is_numeral, first)) else None


def heads_signal(table: Table) -> bool | None:
    first, below = table.rows[0], table.rows[1:SAMPLE]
    if names_ids(first) or not first[0]:  # pandas and R leave the index unnamed
        return True
    if table.width == 1 and is_numeral(first[0]):
        return None if _stands_out(_are_whole, first, below) else False
    if _numbers_columns(table):
        return "0" in table.cells(0)[1:] or _heads_ids(table, 1)
    words = {table.heads_numbers(column) for column in range(table.width)} - {None}
    if not words:
        return not any(map(is_numeral, first))
    if is_numeral(first[0]):
        return False
    if words == {False} and _looks_like_headings(first, below):
        return None
    return words.pop() if len(words) == 1 else None


def _looks_like_headings(first: Row, below: list[Row]) -> bool:
    """Whether a word and numbers, such as `county,5`, are unlike the ids and values below."""
    if len(first) == 1 or _shape(first[0]) in {_shape(row[0]) for row in below}:
        return False
    if _lists_times(first) and 2 * sum(map(_lists_times, below)) <= len(below):
        return True
    traits: list[Callable[[Row], bool]] = [
        lambda row: row[0].islower(),
        lambda row: not any(map(str.isdecimal, row[0])),
        lambda row: _are_whole(row[1:]),
    ]
    has_numbers = any(character.isdecimal() for cell in first[1:] for character in cell)
    return has_numbers and any(_stands_out(trait, first, below) for trait in traits)


def _stands_out(trait: Callable[[Row], bool], first: Row, below: list[Row]) -> bool:
    """Of n rows of data, the first is the only one with a trait at most once in n times."""
    return bool(below) and trait(first) and not any(map(trait, below))


def _are_whole(cells: Row) -> bool:
    numbers = [cell for cell in cells if any(map(str.isdecimal, cell))]
    return bool(numbers) and not any(re.search(r"[.,]\d|\d[eE]-", cell) for cell in numbers)


def _numbers_columns(table: Table) -> bool:
    """Whether the first row is 0, 1, …, which is what pandas calls unnamed columns."""
    return len(table.rows) > 1 and table.rows[0] == tuple(map(str, range(table.width)))


def _heads_ids(table: Table, n_ids: int) -> bool | None:
    """Whether 0, 1, … above `n_ids` columns of ids is a header, rather than their first numbers."""
    ids = {cell for row in table.rows[1:] for cell in row[:n_ids]}
    if not any(map(is_numeral, ids)):
        return True
    return None if ids.isdisjoint(map(str, range(n_ids + 1))) else False


def _counts_edges(table: Table) -> bool:
    """Whether the first row could give the numbers of nodes and of edges: `n p`, or `n n p`."""
    (*sides, n_edges), below = table.rows[0], table.rows[1:]
    sizes = (
        str(len(below)),
        str(len(below) / 2).removesuffix(".0"),
    )  # Each edge may be listed both ways.
    if n_edges not in sizes or len(set(sides)) > 1 or not sides[0].isdecimal():
        return False
    ids, n_nodes = {cell for row in below for cell in row[:2]}, int(sides[0])
    return 0 < len(ids) <= n_nodes and (
        len(ids) == n_nodes or all(node.isdecimal() and int(node) <= n_nodes for node in ids)
    )


def _lists_times(row: Row) -> bool:
    """Whether the values could be headings: years, or three or more rising whole numbers."""
    cells = [cell for cell in row[1:] if is_numeral(cell)]
    if not (cells and all(cell.isdecimal() and len(cell) < 10 for cell in cells)):
        return False
    times = list(map(int, cells))
    rising = len(times) > 2 and all(early < late for early, late in pairwise(times))
    return rising or all(1900 <= time <= 2100 for time in times)


def _shape(cell: str) -> str:
    """What ids of one series share: `n7` and `n12` have one shape, and so have `a` and `b`."""
    return re.sub(r"\d+", "0", re.sub(r"^[a-zA-Z]$", "a", cell))
