"""What a table's headings say of the graph that it holds."""

import re
from collections.abc import Hashable, Iterable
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
    return set(table.index) == set(table.columns) != {0, 1}
