"""Noise that is stronger in some places than in others, or at higher levels."""

from dataclasses import replace

import numpy as np

from graph_slope.segmentation.merging import merge_regions, rounded
from graph_slope.segmentation.readings import Readings
from graph_slope.segmentation.segmenting import pilot_fit
from graph_slope.tuning.noise.level import Contrasts
from graph_slope.tuning.noise.neighbours import CAUTION, FEW, robust_deviation
from graph_slope.tuning.noise.whiteness import is_white
from graph_slope.typing import Bools, Floats

LEVELS = 8  # The variance is measured at so many levels of the signal.


def local_variances(contrasts: Contrasts) -> Floats:
    """Each node's variance over the least. It follows the place, the level, or else nothing."""
    linked = contrasts.data.degrees > 0
    sizes = np.abs(contrasts.first[linked])

    def misfit(variances: Floats) -> float:
        """Less the log-likelihood under Laplace's law, which a few jumps do not sway."""
        deviations = np.sqrt(variances[linked])
        return float(np.log(deviations).mean() + np.log(np.mean(sizes / deviations)))

    profiles = [v for v in (_by_place(contrasts), _by_level(contrasts)) if v.max() >= 2]
    return min(profiles, key=misfit, default=np.ones(len(linked)))


def _by_level(contrasts: Contrasts) -> Floats:
    """A quadratic in the level, as for a camera's noise or an error of so many per cent."""
    data, even = contrasts.data, np.ones(len(contrasts.first))
    nodes, means = np.flatnonzero(~np.isnan(contrasts.spread)), data.local_mean()
    if len(nodes) < LEVELS * FEW:
        return even
    order = np.lexsort((data.keys[nodes], rounded(means[nodes] - np.median(means[nodes]))))
    bands = np.array_split(nodes[order], LEVELS)
    measured = np.array([robust_deviation(contrasts.calmest(band, 1 / 2)) for band in bands]) ** 2
    error = np.sqrt(32 / len(bands[0]))  # of the logarithm of a ratio of two of them
    # A texture can make the highest levels rough. Such noise grows all the way from the lowest.
    lowest, middle, highest = measured[[0, LEVELS // 2, -1]]
    if not measured.all() or middle < 1.5 * lowest or highest < 3 * np.exp(1.5 * error) * lowest:
        return even
    from scipy.optimize import nnls  # slow to import

    levels = np.array([np.median(means[band]) for band in bands])

    def powers(level: Floats) -> Floats:
        return np.vander((level - levels[0]) / (levels[-1] - levels[0]), 3)

    fitted = measured
    for _ in range(5):  # Each error is in proportion to the true variance, so the fit is repeated.
        curve = nnls(powers(levels) / fitted[:, None], measured / fitted)[0]
        fitted = (powers(levels) @ curve).clip(measured.min())
    if np.log(fitted / measured).std() > np.hypot(1 / 3, error):
        return even
    # A node's own value has no say, or high values would count for less than low ones.
    around = np.where(data.degrees > 0, contrasts.around, data.y)
    variances = (powers(np.fmax(around, levels[0])) @ curve).clip(measured.min())
    return variances / variances.min()


def _by_place(contrasts: Contrasts) -> Floats:
    """A rough zone has stronger noise only if it is white, and hardly less rough at its calmest
    nodes. Otherwise the signal has a texture there."""
    data, (quiet, *rough) = contrasts.data, _zones(contrasts)
    variances = np.ones(len(data.y))
    if not (rough and is_white(data, ~quiet) and (least := contrasts.level(quiet))):
        return variances
    sizes = [contrasts.first[zone & (data.degrees > 0)] for zone in (quiet, *rough)]
    # The quietest zone was chosen for being so, and a small one may be so by luck.
    bar = max(least, robust_deviation(sizes[0])) * np.exp(2 * CAUTION / np.sqrt(len(sizes[0])))
    for zone, own in zip(rough, sizes[1:], strict=True):
        level, slack = contrasts.level(zone), max(1.2, 1 + 1.5 * CAUTION / np.sqrt(len(own)))
        if level > bar and robust_deviation(own) < slack * level:
            variances[zone] = (level / least) ** 2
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
