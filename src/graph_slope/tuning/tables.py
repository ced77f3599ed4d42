"""A tuned fit as tables: one of its nodes, and one of how it was chosen."""

from collections.abc import Hashable

import pandas as pd

from graph_slope.tuning.result import Denoised


def signal_names(fit: Denoised) -> list[Hashable]:
    """The column that each signal was; else its number from 1, or "" for a lone one."""
    if fit.beta.ndim == 1:
        return ["" if fit.name is None else fit.name]
    return list(fit.columns or range(1, fit.beta.shape[1] + 1))


def tabulate(fit: Denoised) -> pd.DataFrame:
    """The columns node, y, beta, region and signal, with several signals stacked.

    Counts with an exposure also get `exposure` and the raw `rate`.
    """
    names, n = signal_names(fit), fit.graph.n_nodes
    columns = {"y": fit.y, "beta": fit.beta, "region": fit.regions}
    table = pd.DataFrame({name: values.T.ravel() for name, values in columns.items()})
    table.insert(0, "node", list(fit.graph.labels) * len(names))
    table["signal"] = pd.Index(names, tupleize_cols=False).repeat(n)
    if fit.exposure is not None:
        table["exposure"], table["rate"] = fit.exposure.T.ravel(), fit.observed.T.ravel()
    return table


def describe(fit: Denoised) -> pd.DataFrame:
    """A row for each signal."""
    names = ("estimator", "criterion", "sigma", "scale", "debiased", "gap")
    return pd.DataFrame(
        {"signal": signal_names(fit)}
        | {name: getattr(fit, name) for name in names}
        | {"regions": fit.regions.max(axis=0) + 1, "family": fit.family, "noise": fit.noise}
    )
