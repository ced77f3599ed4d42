"""`find_boundaries`: from a user's graph and data to a q-value for every edge."""

from dataclasses import replace
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from graph_slope._inputs.arguments import Values
from graph_slope.boundaries.evidence import weigh_as_learnt, weigh_as_stated
from graph_slope.boundaries.pairs import Pairs
from graph_slope.boundaries.result import Boundaries
from graph_slope.boundaries.scores import score_counts, score_measurements
from graph_slope.boundaries.stepup import weighted_q_values
from graph_slope.boundaries.ties import at_limits, find_codes, find_lost, is_mostly_level
from graph_slope.graph import GraphLike
from graph_slope.tuning.chance import node_keys
from graph_slope.tuning.noise import COUNTS, Family, Noise
from graph_slope.tuning.noise.copies import rounding_step
from graph_slope.tuning.noise.counts import count_unit
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.tuning.signals import NoisySignal, as_signals
from graph_slope.typing import Floats


class _Tested(NamedTuple):
    q_values: Floats
    p_values: Floats
    jumps: Floats
    noise: Noise


def find_boundaries(
    graph: "GraphLike | None",
    y: Values | None = None,
    *,
    fdr: float = 0.1,
    sigma: Values | None = None,
    family: Family = "auto",
    exposure: Values | None = None,
    observation_weights: Values | None = None,
) -> Boundaries:
    """Find the edges across which the signal changes, with a false discovery rate of `fdr`.

    Each edge's difference y_j − y_i gets a p-value. The other nodes, which are independent of it,
    say how likely a rise or a fall is there, and that weighs its test in Benjamini and Hochberg's
    rule. The same input always gives the same answer, however its nodes are numbered.

    Args:
        graph, y, sigma, family, exposure, observation_weights: as for `denoise`. Several signals
            are each tested on their own. Edge weights play no part.
        fdr: the expected share of false edges among those found, between 0 and 1.
    """
    if not (isinstance(fdr, Real) and 0 < fdr < 1):
        raise ValueError(f"fdr must be a number between 0 and 1, such as 0.1, not {fdr!r}")
    inputs, signals = as_signals(
        graph,
        y,
        sigma=sigma,
        family=family,
        exposure=exposure,
        observation_weights=observation_weights,
    )
    tested = [_test_edges(signal) for signal in signals]
    fields: dict[str, Any] = tested[0]._asdict()
    if inputs.y.ndim == 2:
        *arrays, noises = zip(*tested, strict=True)
        fields = dict(zip(fields, [*map(np.column_stack, arrays), noises], strict=True))
    return Boundaries(graph=inputs.graph, fdr=float(fdr), columns=inputs.columns, **fields)


def _test_edges(signal: NoisySignal) -> _Tested:
    graph, family = signal.graph, signal.family
    # The tests learn the noise's strength in their own way, so they start from the user's weights.
    given = signal.a if signal.exposure is None else signal.exposure
    a = np.where(np.isnan(signal.observed), 0.0, 1.0 if given is None else given)
    y = np.where(a > 0, signal.observed, np.nan)
    jumps = y[graph.edges[:, 1]] - y[graph.edges[:, 0]]
    differ = np.abs(jumps) > 0
    noise = _screen(signal, y, a)
    # That no noise was seen does not show that there is none.
    if noise.sigma == 0 and (signal.sigma == 0 or is_mostly_level(graph.edges, y)):
        exact = np.where(differ, 0.0, 1.0)
        return _Tested(exact, exact, jumps, noise)

    counts, binomial = noise.family in COUNTS, noise.family == "binomial"
    stated = binomial or family == "poisson" or (signal.sigma is not None and family != "robust")
    if family not in COUNTS:
        y[find_codes(y, counts=counts)] = np.nan
    if not stated:
        y[find_lost(graph.edges, np.sqrt(y) if counts else y)] = np.nan
    seen = ~np.isnan(y)
    # Neighbours at a floor or a ceiling are equal, but not copies.
    pairs = Pairs.of(graph, np.where(at_limits(y), -1 - np.arange(len(y)), noise.copies), seen)
    if not differ[pairs.tested].any():
        return _Tested(np.ones(len(jumps)), np.ones(len(jumps)), jumps, noise)

    noise = replace(noise, a=a * seen, step=noise.step or rounding_step(y))
    y = np.nan_to_num(y)
    scores = (
        score_counts(pairs.ends, y, noise.a / noise.step, binomial=binomial)
        if counts
        else score_measurements(pairs.ends, y, noise.a, noise.step)
    )
    p_values, chances, noise = (
        weigh_as_stated(pairs, scores, noise)
        if stated
        else weigh_as_learnt(pairs, scores, noise, family, node_keys(graph, y, noise.a))
    )
    q_values = weighted_q_values(pairs, p_values, scores.signs, chances)
    if lost := np.count_nonzero(a[~seen]):
        noise = replace(noise, reason=f"{noise.reason} Values taken for missing: {lost:,}.")
    return _Tested(pairs.by_edge(q_values), pairs.by_edge(p_values), jumps, noise)


def _screen(signal: NoisySignal, y: Floats, a: Floats) -> Noise:
    """The model of `denoise` is needed only to tell counts, copies and data without noise."""
    values = y[a > 0]
    distinct = len(np.unique(values)) == len(values) > 1
    if signal.family in COUNTS or not distinct or count_unit(values, a[a > 0]):
        return signal.noise()
    data, sigma = Neighbours(signal.graph, y, a), signal.sigma
    return Noise.of(data, "none", "No noise was measured.", sigma or 0.0)
