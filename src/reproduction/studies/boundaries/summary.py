"""What the comparison of fits and tests shows."""

import pandas as pd

from reproduction.claims.finding import listed, span
from reproduction.report.summary import Summary, cell, each, readable


def summarise(table: pd.DataFrame) -> Summary:
    rows = table[table["noise"] == table["noise"][table["sigma"].idxmin()]]
    means = rows.drop_duplicates("estimator")
    tests = means[means["estimator"].isin(["benjamini_hochberg", "find_boundaries"])]
    sentence = (
        f"Over σ = {span(rows['sigma'])}, the FDR is {listed(each(means, 'pooled_fdr'))}."
        f" The tests aim at {cell(table['level'].iloc[0])}, and their TDR is"
        f" {listed(each(tests, 'pooled_tdr'))}."
    )
    headings = {"estimator": "Method", "noise": "Noise", "pooled_fdr": "FDR", "pooled_tdr": "TDR"}
    pooled = table.sort_values("sigma", kind="stable").drop_duplicates(["estimator", "noise"])
    note = "Means ± standard errors. Noise is low where σ is below half a jump."
    return Summary(sentence, readable(pooled, headings), note)
