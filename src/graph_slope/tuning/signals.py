"""From a user's arguments to signals whose noise can be modelled."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

import numpy as np

from graph_slope._inputs.alone import lone_values
from graph_slope._inputs.arguments import Inputs, Values, as_inputs, node_values
from graph_slope._inputs.labels import is_labelled
from graph_slope._inputs.numbers import as_floats, require
from graph_slope.graph import Graph, GraphLike
from graph_slope.tuning.noise import COUNTS, Family, Noise, estimate_noise
from graph_slope.typing import Floats


@dataclass(frozen=True, eq=False)
class NoisySignal:
    """One signal, and what the user said of its noise. The graph holds the edge weights."""

    graph: Graph
    y: Floats
    a: Floats | None
    family: Family
    sigma: float | None
    exposure: Floats | None

    def noise(self) -> Noise:
        return estimate_noise(
            self.graph, self.y, self.a, family=self.family, sigma=self.sigma, exposure=self.exposure
        )

    @property
    def observed(self) -> Floats:
        """The data on the scale of the fit: for counts with an exposure, the raw rates."""
        if self.exposure is None:
            return self.y
        return self.y / np.where(self.exposure > 0, self.exposure, np.nan)


def as_signals(
    source: "GraphLike | None",
    y: Values | None,
    *,
    sigma: Values | None = None,
    family: Family = "auto",
    exposure: Values | None = None,
    edge_weights: Values | None = None,
    observation_weights: Values | None = None,
) -> tuple[Inputs, list[NoisySignal]]:
    if family not in get_args(Family):
        raise ValueError(f"family must be one of {get_args(Family)}, not {family!r}")
    if exposure is not None and family == "auto":
        family = "poisson"
    if exposure is not None and family not in COUNTS:
        raise ValueError(f"exposure is for counts; family={family!r} takes observation_weights")
    if family in COUNTS and (sigma is not None or observation_weights is not None):
        raise ValueError(
            f"the noise of {family} counts follows from their exposure: "
            "give neither sigma nor observation_weights"
        )
    if y is None:
        source, y = None, lone_values(source)
    inputs = as_inputs(source, y, observation_weights, edge_weights)
    graph = inputs.graph if inputs.c is None else replace(inputs.graph, weights=inputs.c)
    columns = inputs.y.reshape(graph.n_nodes, -1)
    sigmas = _as_sigmas(sigma, inputs.columns or range(columns.shape[1]))
    exposures: Any = [None] * len(sigmas)
    if exposure is not None:
        exposures = _as_exposures(inputs, exposure).T
    signals = [
        NoisySignal(graph, np.ascontiguousarray(column), inputs.a, family, level, amount)
        for column, level, amount in zip(columns.T, sigmas, exposures, strict=True)
    ]
    for signal in signals if family in COUNTS else ():
        _check_counts(signal)
    return inputs, signals


def _as_sigmas(sigma: Values | None, signals: Sequence[Hashable]) -> list[float | None]:
    count = len(signals)
    if sigma is None:
        return [None] * count
    given: Any = sigma
    if is_labelled(given):
        if absent := [name for name in signals if name not in given]:
            raise ValueError(f"sigma has no value for the signal {absent[0]!r}")
        given = [given[name] for name in signals]
    levels = as_floats(given, "sigma")
    require(levels >= 0, levels, "sigma", "≥ 0")
    if levels.shape not in ((), (count,)):
        raise ValueError(f"sigma needs one value, or one per signal ({count}), not {levels.size}")
    return np.broadcast_to(levels, count).tolist()


def _as_exposures(inputs: Inputs, exposure: Any) -> Floats:
    """A column for each signal, from one number, one per node, or a table like y."""
    n = inputs.graph.n_nodes
    shape = inputs.y.reshape(n, -1).shape
    if np.isscalar(exposure) and not isinstance(exposure, str):
        return np.full(shape, as_floats(exposure, "exposure"))
    if inputs.columns and hasattr(exposure, "columns"):
        if absent := [name for name in inputs.columns if name not in exposure.columns]:
            raise ValueError(f"exposure has no column for the signal {absent[0]!r}")
        exposure = exposure[list(inputs.columns)]
    values = node_values(inputs.source, inputs.graph, exposure, "exposure")
    if values.shape not in ((n,), shape):
        raise ValueError(f"exposure needs one value per node ({n}), not shape {values.shape}")
    return np.broadcast_to(values.reshape(n, -1), shape)


def _check_counts(signal: NoisySignal) -> None:
    labels, y, missing = signal.graph.labels, signal.y, np.isnan(signal.y)
    exposure = np.ones(len(y)) if signal.exposure is None else signal.exposure
    require(missing | ((y >= 0) & (y == y.round())), y, "y", "whole counts ≥ 0", labels)
    require(~(exposure < 0), exposure, "exposure", "≥ 0", labels)
    require(missing | ~np.isnan(exposure), exposure, "exposure", "given wherever y is", labels)
    require(~(y > 0) | (exposure > 0), exposure, "exposure", "> 0 wherever y is", labels)
    if signal.family == "binomial":
        whole = missing | (exposure == exposure.round())
        require(whole, exposure, "exposure", "a whole number of trials", labels)
        require(~(y > exposure), y, "y", "at most the exposure, its number of trials", labels)
