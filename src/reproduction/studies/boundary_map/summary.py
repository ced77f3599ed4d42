"""What the map of boundaries shows."""

import pandas as pd

from reproduction.claims.finding import listed
from reproduction.report.summary import Summary, each, readable


def summarise(table: pd.DataFrame) -> Summary:
    sentence = (
        f"In this draw the FDR is {listed(each(table, 'fdr'))}, and the TDR is"
        f" {listed(each(table, 'tdr'))}."
    )
    headings = {"estimator": "Method", "reported": "Edges reported", "fdr": "FDR", "tdr": "TDR"}
    return Summary(sentence, readable(table, headings))
