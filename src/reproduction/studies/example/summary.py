"""The scores of the fits to one draw."""

import pandas as pd

from reproduction.catalogue.estimators import TUNING_TITLES
from reproduction.claims.finding import listed
from reproduction.report.summary import Summary, cell, each, readable


def summarise(table: pd.DataFrame) -> Summary:
    sentence = (
        f"In this one draw the MSE is {listed(each(table, 'mse'))}, where σ² is"
        f" {cell(float(table['sigma'].iloc[0]) ** 2)}."
    )
    if rates := each(table, "fdr"):
        sentence += f" The FDR is {listed(rates)}."
    rows = table.assign(tuning=table["tuning"].map(TUNING_TITLES))
    headings = {"estimator": "estimator", "tuning": "tuning", "mse": "MSE"}
    return Summary(sentence, readable(rows, headings | {"fdr": "FDR", "tdr": "TDR"}))
