"""The fitted exponents of the two logarithms."""

import pandas as pd

from reproduction.claims.finding import span
from reproduction.claims.rates import exponents
from reproduction.report.summary import Summary, readable


def summarise(table: pd.DataFrame) -> Summary:
    ratios = {name: span(rows["slope_ratio"]) for name, rows in table.groupby("estimator")}
    sentence = (
        f"Graph-Slope's error is {ratios['lasso']} times Graph-Lasso's, {ratios['lasso_told']}"
        f" times that of Graph-Lasso told s, and {ratios['lasso_tuned']} times that of"
        " oracle-tuned Graph-Lasso."
    )
    fits = exponents(table)
    fits["shown"] = [
        "–" if pd.isna(value) else f"{value:z.2f} [{low:z.2f}, {high:z.2f}]".replace("-", "−")
        for value, low, high in fits[["exponent", "low", "high"]].to_numpy()
    ]
    wide = fits.pivot(index=["family", "estimator"], columns="logarithm", values="shown")
    headings = {"family": "graphs", "estimator": "estimator"}
    headings |= {name: f"exponent of {name}" for name in fits["logarithm"]}
    note = "Exponents fitted to the error per jump, with 95% intervals."
    return Summary(sentence, readable(wide.reset_index(), headings), note)
