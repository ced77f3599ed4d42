"""`find_boundaries`: from a user's graph and data to a q-value for every edge."""

from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from graph_slope._inputs.arguments import Values
from graph_slope.boundaries.evidence import weigh_counts, weigh_measurements
from graph_slope.boundaries.pairs import Pairs
from graph_slope.boundaries.result import Boundaries
from graph_slope.boundaries.stepup import weighted_q_values
from graph_slope.graph import Graph, GraphLike
from graph_slope.tuning.noise import COUNTS, Family, Noise
from graph_slope.tuning.signals import as_signals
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
    tested = [
        _test_edges(inputs.graph, signal.y, signal.noise(), family, sigma is not None)
        for signal in signals
    ]
    fields: dict[str, Any] = tested[0]._asdict()
    if inputs.y.ndim == 2:
        *arrays, noises = zip(*tested, strict=True)
        fields = dict(zip(fields, [*map(np.column_stack, arrays), noises], strict=True))
    return Boundaries(graph=inputs.graph, fdr=float(fdr), columns=inputs.columns, **fields)


def _test_edges(
    graph: Graph, y: Floats, noise: Noise, family: Family, sigma_stated: bool
) -> _Tested:
    are_counts = noise.family in COUNTS
    observed = np.where(noise.a > 0, noise.y if are_counts else y, np.nan)
    jumps = observed[graph.edges[:, 1]] - observed[graph.edges[:, 0]]
    pairs = Pairs.of(graph, noise.copies, noise.a > 0)
    differ, tied = np.abs(jumps) > 0, jumps == 0
    # That no noise was seen does not show that there is none. That most neighbours are equal does.
    noiseless = noise.sigma == 0 and (sigma_stated or tied.sum() >= differ.sum())
    if noiseless or not differ[pairs.tested].any():
        return _Tested(1.0 - (differ & noiseless), 1.0 - (differ & noiseless), jumps, noise)
    p_values, signs, chances, noise = (
        weigh_counts(pairs, noise)
        if are_counts
        else weigh_measurements(pairs, y, noise, family, sigma_stated)
    )
    q_values = weighted_q_values(pairs, p_values, signs, chances)
    return _Tested(pairs.by_edge(q_values), pairs.by_edge(p_values), jumps, noise)
