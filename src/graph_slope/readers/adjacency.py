"""An adjacency matrix in a table, with or without ids above its columns and beside its rows."""

from dataclasses import replace

import numpy as np

from graph_slope.graph.sources import adjacency_parts
from graph_slope.readers.listing import Listing, distinct
from graph_slope.readers.numerals import BOOLEANS, is_value
from graph_slope.readers.table import Dialect, Table, read_table


def read_adjacency(text: str, dialect: Dialect, weight: str | None) -> Listing:
    """Without ids, nodes are "1" to "n". A blank entry is 0."""
    import pandas as pd

    table = read_table(text, dialect, (), lambda row: False, _has_ids_above)
    n, beside = len(table.rows), table.width - len(table.rows)
    if beside not in (0, 1):
        raise ValueError(f"an adjacency matrix must be square, not {n} × {table.width}")
    entries = np.column_stack([table.numbers(beside + j) for j in range(n)])
    entries[np.isnan(entries)] = 0
    above = table.names and table.names[beside:]
    ids = distinct(table.ids(0) if beside else above or [str(i + 1) for i in range(n)])
    if above and set(above) != set(ids):
        raise ValueError(f"{min(set(ids) - set(above))!r} names a row, but no column")
    edges, _, weights = adjacency_parts(pd.DataFrame(entries, ids, above or ids), weighted=True)
    return Listing(ids, np.asarray(edges), None if weight is None else np.asarray(weights))


def _has_ids_above(table: Table) -> bool:
    extra = len(table.rows) - table.width
    return extra == 1 or (extra == 0 and not is_value(table.rows[0, 0]))


def could_be_adjacency(table: Table) -> bool:
    """Whether a table of three or more columns is square, with a matrix's ids or entries."""
    if table.names is None and len(table.rows) == table.width + 1:
        table = replace(table, rows=table.rows[1:])
    beside = table.width - len(table.rows)
    if table.width < 3 or beside not in (0, 1):
        return False
    if table.names and set(table.names[1:]) == set(table.cells(0)):
        return True
    matrix = table.rows[:, beside:]
    if len(matrix) < 3 or not all(is_value(cell) for cell in set(matrix.flat) if cell):
        return False
    are_bits = all(cell.lower().rstrip("0.,") in ("", "1", *BOOLEANS) for cell in matrix.flat)
    return are_bits or len(set(matrix.diagonal())) == 1 or bool((matrix == matrix.T).all())
