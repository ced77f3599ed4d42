"""Bands of sparsity. An average over all of a sweep's signals would be ruled by the dense ones."""

import pandas as pd

# Each band's largest share s/p of the edges.
BANDS = {"1 ≤ s ≤ p/10": 0.1, "p/10 < s ≤ p/2": 0.5, "s > p/2": 1.0}


def with_bands(rows: pd.DataFrame) -> pd.DataFrame:
    """The fits to signals that have a jump, each with its `band`."""
    rows = rows[rows["sparsity"] > 0]
    shares = (1 - rows["chance_fdr"]).round(12)
    return rows.assign(band=pd.cut(shares, [0, *BANDS.values()], labels=list(BANDS)).astype(str))
