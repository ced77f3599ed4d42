"""Graph-Lasso regression by a search for its regions.

A proximal gradient step, which the denoiser takes exactly, splits and reshapes the regions.
Newton's method then finds their best levels, and joins those that meet. Once the regions are
right, which usually takes five to ten rounds, the result is exact. XXᵀ is never formed.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from graph_slope.graph import Graph
from graph_slope.regression.design import Design
from graph_slope.regression.face import Contraction, face_cost
from graph_slope.regression.proposal import EXACT, Proposal
from graph_slope.solvers import minimise
from graph_slope.typing import Floats

CUT_COST = 150  # nanoseconds per edge
# A small weight would shatter a poor β into regions, so it falls to λ by this factor a step.
COOLING = 0.5
GROWTH = 1.5  # The most that one step's length exceeds the last one's.


class _Point(NamedTuple):
    beta: Floats
    residual: Floats


def pursue(
    graph: Graph, design: Design, weight: float, start: Proposal | None
) -> Iterator[Proposal]:
    """Each step's result, without end.

    Newton's method waits until the steps since its last turn have cost as much as it will. Until
    then the steps gather momentum, as in FISTA.
    """
    n, contraction = graph.n_nodes, Contraction(graph, design)
    step, fit = 1 / design.curvature, None if start is None else start.fit
    now = _Point(np.zeros(n), design.y)
    if fit is not None:
        now = _Point(fit.beta, design.y - design.forward(fit.beta))
    before, streak, spent, working = now, 0, 0.0, weight
    for iteration in count():
        momentum = max(streak - 1, 0) / (streak + 2)
        ahead = _Point(*(x + momentum * (x - old) for x, old in zip(now, before, strict=True)))
        pull = design.backward(ahead.residual)
        if iteration == 0 and start is None:
            working = _shattering_weight(graph, pull)
        working = max(weight, COOLING * working)
        height = _objective(graph, now, working)
        while True:
            point = ahead.beta + step * pull
            fit = minimise(graph, point, step * working / n, tol=EXACT, warm_start=fit)
            new = _Point(fit.beta, design.y - design.forward(fit.beta))
            spent += design.cost + CUT_COST * (graph.n_edges + 1000)
            longest, new_height = _safe_step(ahead, new), _objective(graph, new, working)
            if new_height <= height or step <= longest:
                break
            step = min(step / 2, longest)
        yield Proposal(point, step, fit, ahead.residual, pull)

        step = min(GROWTH * step, longest)
        before, now, streak = now, new, streak + 1 if new_height <= height else 0
        if face_cost(len(design.y), fit.regions.max() + 1) <= spent:
            spent = 0.0
            levelled = _Point(*contraction.descend(fit.beta, fit.regions, new.residual, working))
            if _objective(graph, levelled, working) <= new_height * (1 + EXACT):
                now, streak = levelled, 0


def _shattering_weight(graph: Graph, pull: Floats) -> float:
    """About the weight below which a typical node's pull is more than its edges can hold."""
    total = graph.weights_or_ones.sum()
    return float(6 * np.abs(pull).sum() / total)


def _safe_step(start: _Point, end: _Point) -> float:
    """The inverse of the data term's curvature between two points."""
    move, change = end.beta - start.beta, end.residual - start.residual
    # A move within rounding says nothing of the curvature.
    is_lost = move @ move <= EXACT**2 * (end.beta @ end.beta) or not change.any()
    return np.inf if is_lost else float(move @ move / (change @ change))


def _objective(graph: Graph, point: _Point, weight: float) -> float:
    sizes = np.abs(graph.differences(point.beta))
    variation = sizes @ graph.weights_or_ones
    return float(point.residual @ point.residual / 2 + weight * variation)
