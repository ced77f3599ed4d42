"""ρ on the largest graph of each family."""

import pandas as pd

from reproduction.report.summary import Summary, cell, readable


def summarise(table: pd.DataFrame) -> Summary:
    largest = table.sort_values("n", kind="stable").groupby("family").tail(1).sort_index()
    sentence = (
        f"Over all families and sizes, ρ is at most {cell((table['rho'] / table['stated']).max())}"
        " times the slides' rate or bound, where they state one, and at most"
        f" {cell((table['rho'] / table['fiedler_bound']).max())} times √2 over the Fiedler value."
    )
    headings = {"family": "family", "n": "n", "rho": "ρ", "stated": "the slides' rate or bound"}
    shown = readable(largest, headings | {"fiedler_bound": "√2 / Fiedler value"})
    return Summary(sentence, shown, "The largest graph of each family.")
