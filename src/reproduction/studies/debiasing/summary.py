"""What the refit does to the fit of least error."""

import pandas as pd

from reproduction.report.summary import Summary, cell, label, least, readable


def summarise(table: pd.DataFrame) -> Summary:
    first = table[table["graph"] == table["graph"].iloc[0]]  # the graph that is drawn
    best = least(first, "mse")
    changes = [
        f"{label(row.estimator)}'s jumps from {row.height:.0%} to {row.height_refit:.0%} of their"
        f" true height, and its MSE from {cell(row.mse)} to {cell(row.mse_refit)}"
        for row in best.itertuples()
    ]
    sentence = f"At the α of least error, the refit takes {'. It takes '.join(changes)}."
    headings = {"estimator": "estimator", "alpha": "α", "height": "height"}
    headings |= {"height_refit": "height, refitted", "mse": "MSE", "mse_refit": "MSE, refitted"}
    note = f"Means ± standard errors on {first['graph'].iloc[0]}."
    return Summary(sentence, readable(best, headings), note)
