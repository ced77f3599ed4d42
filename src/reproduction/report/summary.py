"""What a figure shows in this run: a sentence and a short table, both read from its numbers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.claims.finding import number


@dataclass(frozen=True)
class Summary:
    """`table` is shown as it stands, so its headings are words. `note` says what its cells are."""

    sentence: str
    table: pd.DataFrame
    note: str = ""


def label(estimator: str) -> str:
    """The library may choose, for measured data, an estimator that no study declares."""
    return ESTIMATORS[estimator].label if estimator in ESTIMATORS else estimator


def cell(value: object, error: float = math.nan) -> str:
    """A number to three digits, with its standard error if it has one. Text stays as it is."""
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return f"{value:,}"
    if not isinstance(value, float):
        return str(value)
    if math.isnan(value):
        return "–"
    shown = f"{number(value)} ± {number(error, 1)}" if error > 1e-9 else number(value)
    return shown.replace("-", "−")


def cells(rows: pd.DataFrame, column: str) -> list[str]:
    errors = rows.get(f"{column}_se", np.full(len(rows), np.nan))
    return [cell(value, error) for value, error in zip(rows[column], errors, strict=True)]


def readable(rows: pd.DataFrame, headings: Mapping[str, str]) -> pd.DataFrame:
    """These columns, under these headings, with the estimators by their full names."""
    if "estimator" in rows:
        rows = rows.assign(estimator=rows["estimator"].map(label))
    return pd.DataFrame({heading: cells(rows, column) for column, heading in headings.items()})


def by_estimator(rows: pd.DataFrame, keys: Mapping[str, str], metric: str) -> pd.DataFrame:
    """A row for each value of `keys` (columns, with their headings), and a column per estimator."""
    rows = rows.dropna(subset=metric)
    wide = rows.assign(shown=cells(rows, metric)).pivot(
        index=list(keys), columns="estimator", values="shown"
    )
    order = rows[list(keys)].drop_duplicates()
    wide = order.merge(wide.reset_index()).fillna("–")
    names = {name: label(name) for name in ESTIMATORS if name in wide}
    return readable(wide, {**keys, **names})


def each(rows: pd.DataFrame, metric: str, unit: str = "") -> list[str]:
    """Such as "0.12 for Graph-Lasso", from a row per estimator."""
    pairs = zip(rows["estimator"], rows[metric], strict=True)
    return [f"{cell(value)}{unit} for {label(name)}" for name, value in pairs if pd.notna(value)]


def least(rows: pd.DataFrame, metric: str, by: Sequence[str] = ("estimator",)) -> pd.DataFrame:
    """The row in which `metric` is least, for each value of `by`."""
    return rows.loc[rows.groupby(list(by), sort=False)[metric].idxmin()]
