"""Each estimator at its best scale."""

import pandas as pd

from reproduction.claims.finding import listed, span
from reproduction.report.summary import Summary, each, least, readable


def summarise(table: pd.DataFrame) -> Summary:
    best = least(table, "mse")
    sentence = (
        f"At each estimator's best α, the MSE is {listed(each(best, 'mse'))}. The FDR there is"
        f" {span(best['fdr'], 2)}, against {span(best['chance_fdr'], 2)} by chance."
    )
    headings = {"estimator": "estimator", "alpha": "α", "mse": "MSE", "fdr": "FDR", "tdr": "TDR"}
    note = "Means ± standard errors, at the α of least mean MSE."
    return Summary(sentence, readable(best, headings), note)
