"""The error at each number of measurements."""

import pandas as pd

from reproduction.claims.finding import listed
from reproduction.report.summary import Summary, by_estimator, each


def summarise(table: pd.DataFrame) -> Summary:
    first = table[table["graph"] == table["graph"].iloc[0]]  # the graph that is drawn
    most = first["measurements"].max()
    errors = each(first[first["measurements"] == most], "mse")
    sentence = f"From {most:,} measurements, the MSE is {listed(errors)}."
    note = f"The MSE on {first['graph'].iloc[0]}, as means ± standard errors."
    return Summary(sentence, by_estimator(first, {"measurements": "measurements"}, "mse"), note)
