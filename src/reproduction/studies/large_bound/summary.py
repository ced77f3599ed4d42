"""The error and its bound on the large grid."""

import pandas as pd

from reproduction.claims.finding import span
from reproduction.report.summary import Summary, readable


def summarise(table: pd.DataFrame) -> Summary:
    sentence = (
        f"In units of σ², the bound is {span([*table['lower'], *table['upper']], 2)} and the error"
        f" is {span(table['quantile'], 2)}, where the raw data's is 1 and the best constant's is"
        f" {span(table['flat'], 2)}."
    )
    headings = {
        "signal": "raised node",
        "sparsity": "jumps",
        "quantile": "error",
        "lower": "bound, at least",
        "upper": "bound, at most",
        "over_lower": "draws that may exceed it",
    }
    return Summary(sentence, readable(table, headings), "The error is its quantile at 1 − 2δ.")
