"""Edge lists: a table with a row for each edge."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import chain, count, filterfalse

import numpy as np

from graph_slope._inputs.frames import named_ends
from graph_slope.readers.adjacency import could_be_adjacency
from graph_slope.readers.columns import matching
from graph_slope.readers.headers import heads_edges
from graph_slope.readers.listing import Listing
from graph_slope.readers.numerals import MISSING, is_numeral
from graph_slope.readers.table import Dialect, Table, read_table


def read_edge_list(
    text: str,
    dialect: Dialect,
    ends: tuple[str, str] | None,
    weight: str | None,
    known_ids: Container[str] | None,
) -> Listing:
    """Nodes are in numeric order if all ids are whole numbers, or else in order of appearance."""
    asked = [*(ends or ()), weight]
    table = read_table(text, dialect, asked, named_ends, lambda t: heads_edges(t, known_ids))
    if table.width < 2:
        raise ValueError("an edge list needs at least two columns, but this has one")
    if not (ends or named_ends(table.names or ())) and could_be_adjacency(table):
        raise ValueError(
            "this may be an adjacency matrix or a list of edges: set `format` to 'matrix' for the "
            "first, or `ends` to the columns of ids for the second"
        )
    weights = None if weight is None else _find_weights(table, weight)
    source, target = map(table.column, ends) if ends else _find_ends(table, weights)
    if len({source, target, weights}) < 3:
        raise ValueError("`ends` and `weight` must name different columns")
    ids = list(chain.from_iterable(zip(*_ends(table, source, target), strict=True)))
    position: dict[str, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(position.__getitem__, ids), np.int64, len(ids))
    labels = list(position)
    if words := {label for label in labels if not (label.isascii() and label.isdecimal())}:
        _check_numbering(table, ids, labels, words)
        if table.names:
            _check_second_header(table, ids, words)
    else:
        labels.sort(key=int)
        codes = np.argsort([position[label] for label in labels])[codes]
    edges = codes.reshape(-1, 2)
    return Listing(tuple(labels), edges, None if weights is None else table.numbers(weights))


def _find_weights(table: Table, name: str) -> int:
    """Where no header names the columns, and no comment says otherwise, "weight" is the third."""
    if name != "weight" or matching(table.names or (), name):
        return table.column(name)
    if table.names:
        return table.column("3" if table.names_are_comment and table.width == 3 else name)
    for line, comment in table.comments.items():
        if table.width > 3 and re.search(r"(?i)\bweights?\b", comment):
            raise ValueError(
                f"the weights may be in the third column, or where line {line} says: "
                "set `weight` to their column's number"
            )
    return table.column("3")


def _find_ends(table: Table, weights: int | None) -> tuple[int, int]:
    if table.names and (named := named_ends(table.names)):
        return named
    others = [i for i in range(table.width) if i != weights and (not table.names or table.names[i])]
    # Without a header, a weight and a time may follow; with one, an edge's own id may come first.
    # A comment that was taken for a header may be only a sentence, so it cannot move the ends.
    is_moved = table.names_are_comment and others[:2] != [0, 1]
    # In `a likes b`, and in a list of each node's neighbours, the third column names nodes too.
    thirds = {row[i] for row in table.head for i in others[2:3] if not is_numeral(row[i])}
    has_more_ids = not thirds.isdisjoint(cell for row in table.head for cell in row[:2] if cell)
    if is_moved or has_more_ids or not 2 <= len(others) <= (2 if table.names else 4):
        columns = table.titles(range(table.width))
        raise ValueError(f"set `ends` to the two columns that hold node ids, among {columns}")
    return others[0], others[1]


def _ends(table: Table, source: int, target: int) -> tuple[list[str], list[str]]:
    """Each row's two ids. An island, which has one row with no neighbour in it, becomes a loop."""
    sources, targets = table.ids(source), table.cells(target)
    # Among names, NA may be Namibia.
    missing = MISSING if "".join(sources).isdecimal() else {""}
    gaps = {cell for cell in filterfalse(str.isdecimal, targets) if cell.lower() in missing}
    if not gaps:
        return sources, targets
    # A gap makes pandas write a column of whole numbers as decimals.
    if all(cell in gaps or re.fullmatch(r"\d{1,15}\.0", cell) for cell in targets):
        targets = [cell.removesuffix(".0") for cell in targets]
    mentions = Counter(sources + targets)
    for row, (node, cell) in enumerate(zip(sources, targets, strict=True)):
        # A number after the gap belongs to an edge that has lost an end, or is a total.
        if cell in gaps and mentions[node] == 1 and not _has_number(table.rows[row, target + 1 :]):
            targets[row] = node
        elif not cell:
            column = table.title(target)
            raise ValueError(
                f"line {table.lines[row]} has no id in column {column!r}; if {node!r} is an "
                "island, it needs one row, with no numbers after the gap"
            )
    return sources, targets


def _has_number(cells: Iterable[str]) -> bool:
    return any(is_numeral(cell) and cell.strip("0.,") for cell in cells)


def _check_second_header(table: Table, ids: list[str], words: set[str]) -> None:
    """Refuse a repeated header, or a row of units above numbered nodes: both pass for an edge."""
    repeats = (table.rows == np.array(table.names, object)).all(axis=1)
    are_units = words == set(ids[:2]) and len(ids) > 2 and words.isdisjoint(ids[2:])
    if repeats.any() or are_units:
        line = table.lines[repeats.argmax()]
        raise ValueError(f"line {line} looks like a second header: start it with '# '")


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
