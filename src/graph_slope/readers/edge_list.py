"""Edge lists: a table with a row for each edge."""

import re
from collections.abc import Container
from itertools import chain
from pathlib import Path

from graph_slope._inputs.frames import named_ends
from graph_slope.readers.listing import Listing, as_positions
from graph_slope.readers.numerals import MISSING, is_numeral
from graph_slope.readers.table import SAMPLE, Layout, Table, read_table


def read_edge_list(
    path: Path,
    layout: Layout,
    ends: tuple[str, str] | None,
    weight: str | None,
    known_ids: Container[str] | None,
) -> Listing:
    """Nodes are in numeric order if all ids are whole numbers, or else in order of appearance."""
    table = read_table(
        path,
        layout,
        [*(ends or ()), weight],
        lambda row: named_ends(row) is not None,
        lambda table: _starts_with_header(table, known_ids),
    )
    weights = None
    if weight is not None:
        weights = table.column("3" if weight == "weight" and not table.names else weight)
    source, target = map(table.column, ends) if ends else _find_ends(table, weights)
    if len({source, target, weights}) < 3:
        raise ValueError("`ends` and `weight` must name different columns")
    ids = list(chain.from_iterable(zip(table.ids(source), table.ids(target), strict=True)))
    labels = list(dict.fromkeys(ids))
    if words := {label for label in labels if not (label.isascii() and label.isdecimal())}:
        _check_numbering(table, ids, labels, words)
        if table.names:
            _check_second_header(table, ids, words)
    else:
        labels.sort(key=int)
    edges = as_positions(ids, labels)
    return Listing(tuple(labels), edges, None if weights is None else table.numbers(weights))


def _find_ends(table: Table, weights: int | None) -> tuple[int, int]:
    if table.names and (named := named_ends(table.names)):
        return named
    others = [i for i in range(table.width) if i != weights and (not table.names or table.names[i])]
    # Without a header, a weight and a time may follow; with one, an edge's own id may come first.
    if not 2 <= len(others) <= (2 if table.names else 4):
        columns = table.titles(range(table.width))
        raise ValueError(f"set `ends` to the two columns that hold node ids, among {columns}")
    return others[0], others[1]


def _starts_with_header(table: Table, known_ids: Container[str] | None) -> bool | None:
    first, below = table.rows[0], table.rows[1:]
    words = [table.heads_numbers(column) for column in range(table.width)]
    named = named_ends(first)
    u, v = named or (0, 1)
    ends = {first[u], first[v]}
    if any(word for column, word in enumerate(words) if column not in (u, v)) or not first[0]:
        return True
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


def _shape(cell: str) -> str:
    """What ids of one series share: `n7` and `n12` have one shape, and so have `a` and `b`."""
    return re.sub(r"\d+", "0", re.sub(r"^[a-zA-Z]$", "a", cell))


def _check_second_header(table: Table, ids: list[str], words: set[str]) -> None:
    """Refuse a repeated header, or a row of units above numbered nodes: both pass for an edge."""
    if table.names in table.rows:
        row = table.rows.index(table.names)
    elif words == set(ids[:2]) and len(ids) > 2 and words.isdisjoint(ids[2:]):
        row = 0
    else:
        return
    raise ValueError(f"line {table.lines[row]} looks like a second header: start it with '# '")


def _check_numbering(table: Table, ids: list[str], labels: list[str], words: set[str]) -> None:
    """Refuse `NA` or `7.0` among numbered nodes, which is what a gap in a data frame leaves."""
    if not all(is_numeral(word) or word.lower() in MISSING for word in words):
        return
    numbers = set(labels) - words
    for word in (label for label in labels if label in words):
        if word.lower() in MISSING:
            problem = "is a missing id"
        elif (
            re.fullmatch(r"\d+(\.\d*)?(e\+?\d\d?)?", word, re.I)
            and f"{float(word):.17g}" in numbers
        ):
            problem = f"and '{float(word):.17g}' would be two nodes, since ids are text"
        else:
            continue
        raise ValueError(f"line {table.lines[ids.index(word) // 2]}: {word!r} {problem}")
