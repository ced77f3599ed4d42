"""Graph-Slope beside Graph-Lasso and the two controls, in each band."""

import pandas as pd

from reproduction.claims.finding import listed
from reproduction.report.summary import Summary, each, readable
from reproduction.simulation.aggregate import over_variance
from reproduction.simulation.bands import BANDS


def summarise(table: pd.DataFrame) -> Summary:
    rows = table[table["estimator"].isin(["lasso", "slope", "lasso_matched", "every_edge"])]
    rows = over_variance(rows).sort_values(
        "band", key=lambda bands: bands.map(BANDS), kind="stable"
    )
    sentence = "No signal of this run has a jump."
    if len(rows):
        band = rows["band"].iloc[0]
        fits = rows[(rows["band"] == band) & (rows["estimator"] != "every_edge")]
        sentence = f"For {band}, the MSE is {listed(each(fits, 'mse', 'σ²'))}."
    headings = {"band": "jumps", "estimator": "estimator", "mse": "MSE/σ²"}
    shown = readable(rows, headings | {"fdr": "FDR", "tdr": "TDR"})
    return Summary(sentence, shown, "Means ± standard errors.")
