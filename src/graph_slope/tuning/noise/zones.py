"""Noise that is stronger in some places than in others."""

from dataclasses import replace

import numpy as np

from graph_slope.segmentation.merging import merge_regions
from graph_slope.segmentation.readings import Readings
from graph_slope.segmentation.segmenting import pilot_fit
from graph_slope.tuning.noise.level import Contrasts
from graph_slope.tuning.noise.neighbours import CAUTION, FEW, robust_deviation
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
            level, sizes = contrasts.level(zone), contrasts.first[zone & (data.degrees > 0)]
            if robust_deviation(sizes) < level * max(1.2, 1 + CAUTION / np.sqrt(len(sizes))):
                variances[zone] = max(level / least, 1) ** 2
    if variances.max() < 2:
        return np.ones(len(data.y))
    # A noisy node that passed for a quiet one would keep its noise, so the borders go to the noisy.
    arcs = np.vstack([data.graph.edges, data.graph.edges[:, ::-1]])
    np.maximum.at(variances, arcs[:, 0], variances[arcs[:, 1]])
    return variances


def _zones(contrasts: Contrasts) -> list[Bools]:
    """Segment the contrasts' sizes as a signal, and group the regions by doublings of variance."""
    data, sizes = contrasts.data, np.abs(contrasts.first).astype(np.float32)
    linked = data.degrees > 0
    a = linked.astype(float)
    ranks = np.searchsorted(np.sort(sizes[linked]), sizes) / linked.sum()
    # Ranks have a variance of 1/12, and neighbours' contrasts overlap, which about doubles it.
    graph, sigma = replace(data.graph, weights=None), np.sqrt(2.25 / 12)
    pilot = pilot_fit(graph, np.where(linked, ranks, np.nan), a, sigma)
    regions = merge_regions(Readings.of(pilot, ranks, a, sigma, "gaussian"), pilot.regions)
    counts = np.bincount(regions, linked)[regions]
    large = counts >= FEW
    if not large.any():
        return [linked]
    logs = np.log2(sizes + data.typical_difference / 1000) * linked
    means = np.bincount(regions, logs)[regions] / counts.clip(1)
    doublings = np.round(2 * (means - means[large].min()))
    doublings[~large] = np.quantile(doublings[large], 1 / 2, method="lower")
    return [doublings == k for k in np.unique(doublings)]
