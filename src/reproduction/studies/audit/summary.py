"""What each departure does to Graph-Slope."""

import pandas as pd

from reproduction.claims.finding import span
from reproduction.report.summary import Summary, readable

_DEPARTURES = {
    "none": "the stated method",
    "weights_times_n": "the weights times n",
    "node_rho": "ρ over nodes",
    "threshold": "jumps by a threshold",
}


def summarise(table: pd.DataFrame) -> Summary:
    rows = table[(table["estimator"] == "slope") & (table["signal"] == "jumps")]
    if rows.empty:
        return Summary("No signal of this run has a jump.", pd.DataFrame())
    rows = rows.sort_values(["graph", "departure"], key=_in_order)
    rows = rows.assign(departure=rows["departure"].map(_DEPARTURES))
    rates = [
        f"{span(own['fdr'].round(2))} and {span(own['tdr'].round(2))} with {departure}"
        for departure, own in rows.groupby("departure", sort=False)
    ]
    sentence = f"Over the graphs, Graph-Slope's FDR and TDR are {'; '.join(rates)}."
    headings = {"graph": "graph", "departure": "with", "mse": "MSE", "fdr": "FDR", "tdr": "TDR"}
    note = "Graph-Slope's means ± standard errors, on the truths that have a jump."
    return Summary(sentence, readable(rows, headings), note)


def _in_order(column: pd.Series) -> pd.Series:
    return column.map(list(_DEPARTURES).index) if column.name == "departure" else column
