"""From a pilot fit to a segmentation, and to the posterior mean that goes with it."""

from typing import NamedTuple

import numpy as np

from graph_slope.graph import Graph
from graph_slope.segmentation.merging import connect, merge_regions, pool_levels
from graph_slope.segmentation.potts import Posterior, infer
from graph_slope.segmentation.readings import LEEWAY, Readings
from graph_slope.solvers import Fit, minimise
from graph_slope.solvers.choosing import adjacency
from graph_slope.typing import Floats, Integers

LONE_HEIGHT = 4.0  # in σ: the pilot keeps a lone node that stands this far from its neighbours
LEVEL_PRICE = 1.5  # the log-likelihood that a level must gain, for being chosen and fitted
# Separate levels start near their answer, and left to run they would drift into the noise.
SEPARATE_ROUNDS, POOLED_ROUNDS = 4, 10


class Segmentation(NamedTuple):
    regions: Integers
    mean: Floats  # NaN on a component that holds no observation
    least_df: float  # a lower bound on the mean's degrees of freedom
    pilot: Fit


def pilot_fit(
    graph: Graph,
    y: Floats,
    a: Floats,
    sigma: float,
    *,
    start: Fit | None = None,
) -> Fit:
    """Graph-Lasso at a fixed, rather weak λ, so that it jumps wherever the signal may."""
    total = graph.weights_or_ones.sum()
    weight = LONE_HEIGHT * sigma * np.sqrt(a.mean()) / (2 * total) if total else 0.0
    return minimise(graph, y, weight, observation_weights=a, warm_start=start)


def segment(
    graph: Graph, y: Floats, a: Floats, sigma: float, family: str, start: Fit | None = None
) -> Segmentation:
    """Segment y, whose variance is σ²/a. Where a is 0, y is unobserved; elsewhere a is about 1.

    Two models compete: each region has a level of its own, or all share a few. `start` is the
    pilot of a similar signal.
    """
    pilot = pilot_fit(graph, y, a, sigma, start=start)
    blind = np.isnan(pilot.beta)
    data = Readings.of(pilot, y, a, sigma, family)
    guess = np.where(blind, data.y, pilot.beta)

    regions = merge_regions(data, pilot.regions)
    separate = infer(data, adjacency(graph), regions, SEPARATE_ROUNDS)
    # Each of the pilot's regions has gained about ½ from noise, so finer classes are not real.
    classes = pool_levels(data, guess, (pilot.regions.max() + 1) / 2)
    rival = separate.score - LEVEL_PRICE * separate.n_levels
    pooled = infer(data, adjacency(graph), classes, POOLED_ROUNDS, rival)
    best = pooled if pooled.score - LEVEL_PRICE * pooled.n_levels > rival else separate

    tail, head = graph.edges.T
    alike = best.labels[tail] == best.labels[head]
    regions = merge_regions(data, connect(tail[alike], head[alike], graph.n_nodes))
    mean = np.where(blind, np.nan, best.mean)
    return Segmentation(regions, mean, _least_df(data, best), pilot)


def _least_df(data: Readings, posterior: Posterior) -> float:
    """Those that the mean would have were its model given, or the noise that it has absorbed.

    The second is the larger where the levels are merely the values that y was rounded to.
    """
    precision = data.a / data.sigma**2
    given = precision @ posterior.variance + posterior.n_levels
    absorbed = data.size - LEEWAY**2 * precision @ (data.y - posterior.mean) ** 2
    return float(max(given, absorbed))
