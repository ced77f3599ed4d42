"""What the map of boundaries shows."""

import pandas as pd

from reproduction.report.summary import Summary, each, joined, readable


def summarise(table: pd.DataFrame) -> Summary:
    sentence = (
        f"In this draw the FDR is {joined(each(table, 'fdr'))}, and the TDR is"
        f" {joined(each(table, 'tdr'))}."
    )
    headings = {"estimator": "Method", "reported": "Edges reported", "fdr": "FDR", "tdr": "TDR"}
    return Summary(sentence, readable(table, headings))
