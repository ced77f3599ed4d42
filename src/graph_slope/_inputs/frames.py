"""What a table's headings say of the graph that it holds."""

import re
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from graph_slope._inputs.numbers import is_pandas

# Compared without `node`, `vertex`, `id` and punctuation: FromNodeId is `from`, and id_1 is `1`.
END_NAMES = (
    ("source", "target"),
    ("src", "dst"),
    ("from", "to"),
    ("u", "v"),
    ("origin", "destination"),
    ("1", "2"),
    ("start", "end"),
    ("i", "j"),
)


def column_names(table: Any) -> list[Hashable]:
    """The headings of a pandas, polars or pyarrow table; an array has none."""
    return list(getattr(table, "column_names" if hasattr(table, "num_rows") else "columns", ()))


def named_ends(headings: Iterable[Hashable]) -> tuple[int, int] | None:
    """The two columns that are named as the ends of edges usually are, if there are two."""
    # A heading without a letter is a column's number, or an id in a row that is no header.
    words = (name.lower() if re.search("[a-zA-Z]", name) else "" for name in map(str, headings))
    names = [re.sub(r"node|vertex|id|[\W_]", "", word) for word in words]
    for source, target in END_NAMES:
        if source in names and target in names:
            return names.index(source), names.index(target)
    return None


def is_adjacency_frame(table: Any) -> bool:
    """Whether this is a DataFrame with the same nodes along both sides."""
    if not (is_pandas(table) and table.ndim == 2 and table.shape[0] == table.shape[1]):
        return False
    # Two unnamed columns over two unnamed rows are two edges.
    return _columns_of_rows(table) is not None and set(map(str, table.columns)) != {"0", "1"}


def labelled_matrix(table: Any) -> tuple[Sequence[Hashable] | None, Any]:
    """The nodes that a matrix's headings name, if they name any, and its entries in their order."""
    if table.ndim != 2 or table.shape[0] != table.shape[1]:
        raise ValueError(f"an adjacency matrix must be square, not of shape {table.shape}")
    sides = [side.tolist() for side in table.axes]
    named = [side for side in sides if side != list(range(len(table)))]
    entries = table.to_numpy(float)
    if not named:
        return None, entries
    if (columns := _columns_of_rows(table)) is not None:
        if sides[0] not in named and columns != sides[0]:
            raise ValueError(
                f"the matrix's columns are {sides[1][:3]}…, and its rows may be in that order or "
                "in that of their numbers: call `matrix.set_axis(matrix.columns)` for the first, "
                "or put the columns in order for the second"
            )
        return sides[0], entries[:, columns]
    if len(named) == 2:
        raise ValueError(
            f"the matrix's rows, {sides[0][:3]}…, and its columns, {sides[1][:3]}…, name different "
            "nodes: if they are in one order, call `matrix.set_axis(matrix.index, axis=1)`"
        )
    return named[0], entries


def _columns_of_rows(table: Any) -> list[int] | None:
    """The column of each row's node. `read_csv` leaves 007 as text above, but makes it 7 beside."""
    for spelling in (lambda node: node, str, _as_number):
        position = {spelling(node): i for i, node in enumerate(table.columns)}
        rows = [spelling(node) for node in table.index]
        if len(position) == len(rows) and position.keys() == set(rows):
            return [position[node] for node in rows]
    return None


def _as_number(node: Any) -> Any:
    for number in (int, float) if isinstance(node, str) else ():
        with suppress(ValueError):
            return number(node)
    return node
