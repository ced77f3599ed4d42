"""What the defaults chose for each measured signal."""

import pandas as pd

from graph_slope._wording import ESTIMATORS
from reproduction.report.summary import Summary, readable


def summarise(table: pd.DataFrame) -> Summary:
    names = table["estimator"].map(ESTIMATORS)
    choices = zip(table["signal"], names, strict=True)
    sentences = [f"For {signal}, the default's choice was {name}." for signal, name in choices]
    headings = {"signal": "signal", "choice": "estimator", "noise": "noise model", "sigma": "σ"}
    return Summary(" ".join(sentences), readable(table.assign(choice=names), headings))
