"""Graph-Slope beside Graph-Lasso and the two controls, in each band."""

import pandas as pd

from reproduction.report.summary import Summary, each, joined, readable
from reproduction.simulation.bands import BANDS


def summarise(table: pd.DataFrame) -> Summary:
    rows = table[table["estimator"].isin(["lasso", "slope", "lasso_matched", "every_edge"])]
    rows = rows.assign(**{name: rows[name] / rows["sigma"] ** 2 for name in ("mse", "mse_se")})
    rows = rows.sort_values("band", key=lambda bands: bands.map(BANDS), kind="stable")
    sentence = "No signal of this run has a jump."
    if len(rows):
        band = rows["band"].iloc[0]
        fits = rows[(rows["band"] == band) & (rows["estimator"] != "every_edge")]
        sentence = f"For {band}, the MSE is {joined(each(fits, 'mse', 'σ²'))}."
    headings = {"band": "jumps", "estimator": "estimator", "mse": "MSE/σ²"}
    shown = readable(rows, headings | {"fdr": "FDR", "tdr": "TDR"})
    return Summary(sentence, shown, "Means ± standard errors.")
