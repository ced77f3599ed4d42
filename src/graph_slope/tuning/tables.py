"""A tuned fit as tables: one of its nodes, and one of how it was chosen."""

import pandas as pd

from graph_slope.tuning.result import Denoised
from graph_slope.typing import Floats


def tabulate(fit: Denoised, y: Floats) -> pd.DataFrame:
    """The columns node, y, beta and region. Several signals are stacked, and named in `signal`."""
    n = fit.graph.n_nodes
    columns = {"y": y, "beta": fit.beta, "region": fit.regions}
    table = pd.DataFrame({name: values.T.ravel() for name, values in columns.items()})
    table.insert(0, "node", list(fit.graph.labels) * (len(table) // n))
    if fit.columns:
        table["signal"] = pd.Index(fit.columns).repeat(n)
    return table


def describe(fit: Denoised, quantity: str) -> pd.DataFrame:
    """A row for each signal, which goes by its column's name, or else by `quantity`."""
    names = ("estimator", "criterion", "sigma", "scale", "debiased", "gap")
    return pd.DataFrame(
        {"signal": list(fit.columns or [quantity])}
        | {name: getattr(fit, name) for name in names}
        | {"regions": fit.regions.max(axis=0) + 1}
    )
