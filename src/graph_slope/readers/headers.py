"""Whether a table's first row names its columns. The answer is None if it could be either."""

import re
from collections.abc import Callable, Container
from itertools import pairwise, permutations

from graph_slope._inputs.frames import named_ends
from graph_slope.readers.numerals import MISSING, is_numeral, is_value
from graph_slope.readers.rows import Row
from graph_slope.readers.table import Table

ID_NAME = re.compile(r"(?i)id|node|node[ _]?id|osmid|vertex")


def names_ids(row: Row) -> bool:
    # Past the first cell, `node` beside a number is more likely a category than a name.
    cells = row[:1] if any(map(is_numeral, row)) else row
    return any(map(ID_NAME.fullmatch, cells))


def heads_edges(table: Table, known_ids: Container[str] | None) -> bool | None:
    if table.width < 2:
        return False
    first, *below = table.head
    words = list(map(_heads_numbers, zip(*table.head, strict=True)))
    u, v = (named := named_ends(first)) or (0, 1)
    ends = {first[u], first[v]}
    if any(word for column, word in enumerate(words) if column not in (u, v)) or not first[0]:
        return True
    if _numbers_columns(table) or _counts_edges(table):
        if known_ids is not None and not all(end in known_ids for end in ends):
            return True
        found = _heads_ids(table, 2) if _numbers_columns(table) else None
        return found or (None if _stands_out(lambda r: _are_whole(r[2:]), first, below) else found)
    shapes = {_shape(row[column]) for row in below for column in (u, v)}
    like_ids = any(is_numeral(end) or _shape(end) in shapes for end in ends)
    if not like_ids:  # It may recur further down, though not in a copy of itself.
        sources, targets = table.rows[:, u], table.rows[:, v]
        differ = (sources != first[u]) | (targets != first[v])
        like_ids = not (ends.isdisjoint(sources[differ]) and ends.isdisjoint(targets[differ]))
    if like_ids != bool(named):
        return not like_ids
    if known_ids is not None:
        return not any(end in known_ids for end in ends)
    if words[u] and words[v]:
        return True
    return False if any(map(is_numeral, first)) else None


def heads_signal(table: Table) -> bool | None:
    first, *below = table.head
    if names_ids(first) or not first[0]:  # pandas and R leave the index unnamed
        return True
    if table.width == 1 and is_numeral(first[0]):
        return None if _stands_out(_are_whole, first, below) else False
    if _numbers_columns(table):
        return "0" in table.cells(0)[1:] or _heads_ids(table, 1)
    words = set(map(_heads_numbers, zip(*table.head, strict=True))) - {None}
    if not words:
        return not any(map(is_numeral, first))
    if is_numeral(first[0]):
        return False
    if words == {False} and _looks_like_headings(first, below):
        return None
    return words.pop() if len(words) == 1 else None


def _heads_numbers(column: Row) -> bool | None:
    """Whether a column of numbers starts with a word; None for any other column."""
    first, below = column[0], [cell for cell in column[1:] if cell.lower() not in MISSING]
    if 2 * sum(map(is_value, below)) <= sum(not cell.startswith("#") for cell in below):
        return None
    is_data = is_value(first) or first.lower().lstrip("+-") in MISSING | {"inf", "infinity"}
    return not is_data and not first.startswith("#") and any(map(str.isalpha, first))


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
    has_numbers = any(map(str.isdecimal, "".join(first[1:])))
    return has_numbers and any(_stands_out(trait, first, below) for trait in traits)


def _stands_out(trait: Callable[[Row], bool], first: Row, below: list[Row]) -> bool:
    """Of n rows of data, the first is the only one with a trait at most once in n times."""
    return bool(below) and trait(first) and not any(map(trait, below))


def _are_whole(cells: Row) -> bool:
    text = " ".join(cells)
    return any(map(str.isdecimal, text)) and not re.search(r"[.,]\d|\d[eE]-", text)


def _lists_times(row: Row) -> bool:
    """Whether the values could be headings: years, or three or more rising whole numbers."""
    cells = [cell for cell in row[1:] if is_numeral(cell)]
    if not (cells and all(cell.isdecimal() and len(cell) < 10 for cell in cells)):
        return False
    times = list(map(int, cells))
    rising = len(times) > 2 and all(early < late for early, late in pairwise(times))
    return rising or all(1900 <= time <= 2100 for time in times)


def _numbers_columns(table: Table) -> bool:
    """Whether the first row is 0, 1, …, which is what pandas calls unnamed columns."""
    return len(table.rows) > 1 and table.head[0] == tuple(map(str, range(table.width)))


def _heads_ids(table: Table, n_ids: int) -> bool | None:
    """Whether 0, 1, … above `n_ids` columns of ids is a header, rather than their first numbers."""
    ids = set(table.rows[1:, :n_ids].flat)
    if not any(map(is_numeral, ids)):
        return True
    return None if ids.isdisjoint(map(str, range(n_ids + 1))) else False


def _counts_edges(table: Table) -> bool:
    """Whether the first row could give the numbers of nodes and of edges, in any order."""
    first, n_rows = table.head[0], len(table.rows) - 1
    if not all(map(str.isdecimal, first)) or len(set(first) - {"0"}) > 2:
        return False
    pairs = permutations(map(int, first[:3]), 2)
    sizes = [n for n, p in pairs if p > 1 and n_rows in (p, 2 * p)]  # Edges may go both ways.
    ids = set(table.rows[1:, :2].flat) if sizes else set()
    if ids.isdisjoint(first) and len(ids) in sizes:
        return True
    are_numbered = bool(ids) and all(map(str.isdecimal, ids))
    return are_numbered and max(len(ids), *map(int, ids)) <= max(sizes)


def _shape(cell: str) -> str:
    """What ids of one series share: `n7` and `n12` have one shape, and so have `a` and `b`."""
    return re.sub(r"\d+", "0", re.sub(r"^[a-zA-Z]$", "a", cell))
