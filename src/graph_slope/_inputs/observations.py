"""Signals and observation weights as the kernels take them, with missing values accounted for."""

import warnings
from dataclasses import dataclass

import numpy as np

from graph_slope._inputs.arguments import Inputs
from graph_slope.errors import UnobservedWarning
from graph_slope.graph import Graph
from graph_slope.typing import Bools, Floats


@dataclass(frozen=True)
class Observations:
    y: Floats  # A row per signal; the caller may overwrite it.
    a: Floats  # 0 where unobserved; one row, or a row per signal.
    unit: float  # What the user's weights were divided by.
    several: bool
    blind: Bools | None  # The nodes whose whole component is unobserved.


def as_observations(inputs: Inputs) -> Observations:
    observed = observe(inputs.graph, inputs.y, inputs.a)
    warn_of_blind(inputs.graph, observed.blind, stacklevel=4)
    return observed


def warn_of_blind(graph: Graph, blind: Bools | None, stacklevel: int) -> None:
    if blind is not None and blind.any():
        node = graph.labels[np.nonzero(blind)[-1][0]]
        warnings.warn(
            f"{blind.sum()} values stay NaN because their component holds no observation, "
            f"starting with node {node!r}",
            UnobservedWarning,
            stacklevel=stacklevel,
        )


def observe(graph: Graph, values: Floats, weights: Floats | None) -> Observations:
    """Values and weights have a row for each node, and a column for each signal if several."""
    rows, several = np.array(values.T, float, order="C", ndmin=2), values.ndim == 2
    a, unit = np.ones((1, graph.n_nodes)), 1.0
    if weights is not None:
        a = np.array(weights.T, float, order="C", ndmin=2)
        unit = float(np.median(a[a > 0])) if a.any() else 1.0
        a /= unit
    missing = np.isnan(rows)
    if not missing.any() and (weights is None or a.all()):
        return Observations(rows, a, unit, several, None)

    a = np.where(missing, 0.0, a)
    seen = a > 0
    component = graph.components() if graph.n_components > 1 else np.zeros(graph.n_nodes, int)
    blind = np.array([np.bincount(component, row)[component] == 0 for row in seen])
    # A blind component that sees the signal's mean stays constant, and changes nothing else.
    first = np.nan_to_num(np.take_along_axis(rows, seen.argmax(axis=1, keepdims=True), axis=1))
    shift = np.where(seen, a * (rows - first), 0).sum(axis=1, keepdims=True)
    mean = first + shift / a.sum(axis=1, keepdims=True).clip(1e-300)
    return Observations(np.where(seen, rows, mean), np.where(blind, 1.0, a), unit, several, blind)
