"""Matrix Market adjacency matrices, through SciPy."""

import re
from io import BytesIO

import numpy as np
from scipy import sparse

from graph_slope.readers.listing import Listing, check_declared


def read_matrix_market(text: str, weight: str | None) -> Listing:
    """Nodes are "1" to "n", as in the file; its entries go by the name "weight"."""
    from scipy.io import mminfo, mmread  # slow to import

    # SciPy stops reading a number at any stray character, so that 1,5 is 1, and crashes on NUL.
    if stray := re.search(r"(?m)^(?![ \t]*%)[-+.eE0-9 \t]*+(.)", text.rstrip()):
        line = text.count("\n", 0, stray.start()) + 1
        raise ValueError(f"line {line} has {stray[1]!r}, where Matrix Market has plain numbers")
    _check_size_line(text)
    content = text.strip().encode() + b"\n"
    try:
        n, n_columns, n_entries, _, field, symmetry = mminfo(BytesIO(content))
        if n != n_columns:
            hint = "; if that is the first entry, the size line is missing"
            raise ValueError(f"an adjacency matrix must be square, not {n} × {n_columns}{hint}")
        check_declared(n)
        # SciPy allocates what the header declares before it reads any of it.
        if n_entries > len(content):
            raise ValueError(f"the file is too short for its {n_entries:,} entries")
        matrix = sparse.coo_array(mmread(BytesIO(content)))
    except OverflowError as error:
        raise ValueError(str(error)) from error
    if weight is not None and field in ("pattern", "complex"):
        raise ValueError(f"a {field} matrix has no edge weights")
    # SciPy mirrors the triangle that a symmetric file lists.
    listed = (matrix.data != 0) & ((symmetry == "general") | (matrix.row >= matrix.col))
    return Listing(
        labels=tuple(map(str, range(1, n + 1))),
        edges=np.column_stack([matrix.row, matrix.col])[listed].astype(np.int64),
        weights=None if weight is None else matrix.data[listed].astype(np.float64),
    )


def _check_size_line(text: str) -> None:
    banner = re.match(r"(?i)\s*%%MatrixMarket\s+matrix\s+(coordinate|array)", text)
    if banner is None:  # SciPy names what is wrong with it.
        return
    sizes = ["rows", "columns", "entries"][: 2 if banner[1].lower() == "array" else 3]
    first = re.search(r"(?m)^[ \t]*[^%\s].*", text)
    words = first[0].split() if first else []
    if len(words) != len(sizes) or not all(map(str.isdecimal, words)):
        raise ValueError(f"the size line, `{' '.join(sizes)}`, must come before the entries")
