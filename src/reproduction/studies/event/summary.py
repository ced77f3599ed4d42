"""The frequency of the event, over the graphs."""

import pandas as pd

from reproduction.claims.finding import listed, span
from reproduction.report.summary import Summary, label, readable
from reproduction.simulation.calibration import SEQUENCES

_DIVISORS = {"n": "n", "sqrt_n": "√n"}
_WEIGHTS = {
    "theorem": "the theorem's",
    "theorem_euclidean": "the theorem's, with the Euclidean ρ",
    "monte_carlo": "Monte Carlo at 1 − 1/(3p)",
    "monte_carlo_95": "Monte Carlo at 0.95",
    **{name: f"the figures' {label(name)}" for name in SEQUENCES},
}


def summarise(table: pd.DataFrame) -> Summary:
    rows = table.assign(
        frequency=table["held"] / table["draws"],
        divisor=table["normalisation"].map(_DIVISORS),
        name=table["weights"].map(_WEIGHTS),
    )
    stated = rows[rows["weights"] == "theorem"].groupby("divisor")["frequency"]
    found = [f"{span(own)} after division by {divisor}" for divisor, own in stated]
    sentence = f"With the theorem's weights the event has a frequency of {listed(found)}."
    spans = rows.groupby(["divisor", "name"], sort=False, as_index=False)["frequency"].agg(span)
    headings = {"name": "weights", "divisor": "divided by", "frequency": "frequency"}
    note = f"The range over {listed(table['graph'].unique())}."
    return Summary(sentence, readable(spans, headings), note)
