"""Two versions of a table side by side, and the tolerance between them."""

from collections.abc import Sequence

import pandas as pd

# Another processor rounds differently, which can move a search's last step or a borderline jump.
RELATIVE, ABSOLUTE, STANDARD_ERRORS = 1e-3, 1e-9, 0.1


def side_by_side(recorded: pd.DataFrame, rerun: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """The columns row, column, recorded, rerun and close, for each cell of either table."""
    old, new = _named_rows(recorded, keys), _named_rows(rerun, keys)
    rows, columns = old.index.union(new.index, sort=False), old.columns.union(new.columns, False)
    old, new = (table.reindex(index=rows, columns=columns) for table in (old, new))
    pieces = []
    for column in columns:
        a, b = old[column], new[column]
        close = (a == b) | (a.isna() & b.isna())
        if column != "replicates" and a.dtype.kind in "if" and b.dtype.kind in "if":
            error = old.get(f"{column.removesuffix('_se')}_se", a * 0).fillna(0)
            # A change in a metric is no more precise than the metric.
            size = old.get(column.partition("_change")[0], a).abs()
            close |= (a - b).abs() <= ABSOLUTE + RELATIVE * size + STANDARD_ERRORS * error
        values = {"recorded": a.astype(object), "rerun": b.astype(object), "close": close}
        pieces.append(pd.DataFrame({"column": column, **values}))
    return pd.concat(pieces).reset_index(names="row")


def _named_rows(table: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    names = pd.Series(
        [
            " ".join(f"{k}={v:.6g}" if isinstance(v, float) else f"{k}={v}" for k, v in row.items())
            for row in table[list(keys)].to_dict("records")
        ],
        dtype=str,
    )
    repeats = names.groupby(names).cumcount()
    index = [f"{name} #{k + 1}" if k else name for name, k in zip(names, repeats, strict=True)]
    return table.drop(columns=["graph", *keys]).set_axis(index)
