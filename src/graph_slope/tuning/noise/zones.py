"""Noise that is stronger in some places than in others."""

import numpy as np

from graph_slope.graph import Graph
from graph_slope.segmentation.merging import merge_regions
from graph_slope.segmentation.readings import Readings
from graph_slope.segmentation.segmenting import pilot_fit
from graph_slope.tuning.noise.level import Contrasts
from graph_slope.tuning.noise.neighbours import FEW, robust_deviation
from graph_slope.tuning.noise.whiteness import is_white
from graph_slope.typing import Bools, Floats


def local_variances(contrasts: Contrasts) -> Floats:
    """Each node's variance over that of the quietest zone. All are 1 unless some are 2 or more.

    A rough zone has stronger noise only if it is white, and hardly less rough at its calmest
    nodes. Otherwise the signal has a texture there.
    """
    data, (quiet, *rough) = contrasts.data, _zones(contrasts)
    variances = np.ones(len(data.y))
    if rough and is_white(data, ~quiet) and (least := contrasts.level(quiet)):
        for zone in rough:
            level = contrasts.level(zone)
            if robust_deviation(contrasts.first[zone]) < 1.2 * level:
                variances[zone] = max(level / least, 1) ** 2
    if variances.max() < 2:
        return np.ones(len(data.y))
    # A noisy node that passed for a quiet one would keep its noise, so the borders go to the noisy.
    return np.maximum(variances, data.of(variances).max(axis=0))


def _zones(contrasts: Contrasts) -> list[Bools]:
    """Segment the contrasts' sizes as a signal, and group the regions by doublings of variance."""
    data, sizes = contrasts.data, np.abs(contrasts.first).astype(np.float32)
    n, linked = len(sizes), data.degrees > 0
    ranks = np.where(linked, np.searchsorted(np.sort(sizes[linked]), sizes) / linked.sum(), 1 / 2)
    # Ranks have a variance of 1/12, and neighbours' contrasts overlap, which about doubles it.
    graph, sigma = Graph(np.column_stack(data.pairs), range(n)), np.sqrt(2.25 / 12)
    readings = Readings(graph, ranks, np.ones(n), sigma, "gaussian", n)
    regions = merge_regions(readings, pilot_fit(graph, ranks, readings.a, sigma).regions)
    counts = np.bincount(regions)[regions]
    large = counts >= FEW
    if not large.any():
        return [linked]
    logs = np.bincount(regions, np.log2(sizes + data.typical_difference / 1000))[regions] / counts
    doublings = np.round(2 * (logs - logs[large].min()))
    doublings[~large] = np.quantile(doublings[large], 1 / 2, method="lower")
    return [linked & (doublings == k) for k in np.unique(doublings)]
