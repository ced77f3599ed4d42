"""Where each solver's curve ends."""

import pandas as pd

from reproduction.claims.finding import span
from reproduction.report.summary import Summary, readable

_SOLVERS = {
    "forward_backward": "forward-backward",
    "fista": "FISTA",
    "default": "the default solver",
}


def summarise(table: pd.DataFrame) -> Summary:
    ends = table.groupby(["graph", "solver"], sort=False).tail(1)
    ends = ends.assign(solver=ends["solver"].map(_SOLVERS))
    reached = [
        f"{solver} ends at a gap of at most {own['gap'].max():.0e}, after"
        f" {span(own['iteration'], 6)} iterations"
        for solver, own in ends.groupby("solver", sort=False)
    ]
    sentence = f"Over the graphs, {'; '.join(reached)}."
    ends = ends.assign(gap=ends["gap"].map("{:.1e}".format))
    headings = {"graph": "graph", "solver": "solver", "iteration": "iterations", "gap": "last gap"}
    return Summary(sentence, readable(ends, headings))
