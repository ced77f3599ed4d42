"""What the defaults chose for each measured signal."""

import pandas as pd

from reproduction.report.summary import (
    Summary,
    label,
    readable,
)


def summarise(table: pd.DataFrame) -> Summary:
    fits = [
        f"For {row.signal}, the defaults chose {label(row.estimator)}, whose fit has"
        f" {row.regions:,} region{'s' * (row.regions != 1)}."
        for row in table.itertuples()
    ]
    headings = {"signal": "signal", "estimator": "estimator", "sigma": "estimated σ"}
    return Summary(" ".join(fits), readable(table, headings | {"regions": "regions"}))
