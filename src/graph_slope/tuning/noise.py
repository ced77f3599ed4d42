"""What the data says of its noise before any fit: whether there is any, of what kind, how much."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtri

from graph_slope.tuning.sample import Sample
from graph_slope.typing import Floats, Integers

# The share of edges with equal ends beyond which the noise is nothing like Gaussian.
DISCRETE = 0.2
# The share of the spikes that shuffled values would make, below which a signal is clean.
CLEAN_STEPS, CLEAN_FIELD = 0.35, 0.2
SPECKLED = 0.002  # of the nodes: so many lone spikes of each sign are noise, whatever the steps
NEIGHBOURS = 4  # A spike is judged against at most so many: few values stand out among hundreds.
# A tall spike is one that Gaussian noise makes at this share of the nodes, upwards or downwards.
TALL = 0.0025
SKEW = 1.2  # the ratio of the two signs' short spikes, beyond which noise is skewed
# Noise explains the differences beyond so many σ if this share of them end at a spike.
LARGE, AT_SPIKES = 5.0, 2 / 3


def rough_sigma(sample: Sample) -> float:
    """The scaled median of |y_i − y_j| over edges. Jumps inflate it, so it is only a start."""
    if not sample.differences.any():
        return float(np.sqrt(sample.squared_error(np.zeros(1)) / sample.size))
    scaled = _scaled_differences(sample)
    if is_discrete(sample):  # The median may be 0.
        return float(np.sqrt(np.mean(scaled**2)))
    return float(np.median(scaled) / ndtri(0.75))


def is_discrete(sample: Sample) -> bool:
    """Whether neighbours are often equal, as in counts, ratings and signals without noise."""
    return bool(np.sum(sample.differences == 0) > DISCRETE * len(sample.edges))


def is_clean(sample: Sample) -> bool:
    """Whether the signal has far fewer spikes than independent noise of any law would make.

    A spike is a node above, or below, all its neighbours. Steps and smooth fields have few.
    """
    rng, discrete = np.random.default_rng(0), is_discrete(sample)
    # In a smooth field, a leaf differs from its one neighbour with or without noise.
    nodes, neighbours = _neighbourhoods(sample, rng, least=1 if discrete else 2)
    spikes, uneven = _count_spikes(sample.y, nodes, neighbours)
    if not uneven:
        return discrete and bool(len(nodes))
    shuffled, chance = sample.y.copy(), np.zeros(2)
    for _ in range(1 + min(30, 5000 // len(nodes))):
        shuffled[sample.seen] = rng.permutation(sample.y[sample.seen])
        chance += _count_spikes(shuffled, nodes, neighbours)
    expected = uneven * chance[0] / max(chance[1], 1)
    if discrete:
        few = bool(spikes <= CLEAN_STEPS * expected)
        return few and not _is_speckled(sample.y, nodes, neighbours)
    return bool(spikes + 2 <= CLEAN_FIELD * expected)  # A few nodes may lack spikes by luck.


def has_heavy_tails(sample: Sample) -> bool:
    """Whether far more spikes are tall than under Gaussian noise, and the signal is not the cause.

    Hot spots have one sign and, unlike skewed noise, leave the short spikes of both signs alike.
    Many small regions make spikes of both signs, but most of their large differences are steps.
    """
    rng, sigma = np.random.default_rng(0), rough_sigma(sample)
    nodes, neighbours = _neighbourhoods(sample, rng, least=2)
    if not len(nodes) or not sigma:
        return False
    root = np.sqrt(np.where(sample.seen, sample.a, 1))
    heights = root[nodes] * _spike_heights(sample.y, nodes, neighbours) / sigma
    noise = rng.standard_normal((len(root), 1 + 20_000 // len(nodes))) / root[:, None]
    chance = root[nodes, None] * _spike_heights(noise, nodes, neighbours)
    tall, expected = np.quantile(np.abs(chance), 1 - 2 * TALL), TALL * len(nodes)

    sides = heights[heights > 0], -heights[heights < 0]
    light, heavy = sorted(sides, key=lambda side: np.sum(side > tall))
    many, most = 1.5 * expected + 2 * np.sqrt(expected) + 2, np.sum(heavy > tall)
    if not many <= most < len(heavy) or not len(light):
        return False
    if np.sum(light > tall) < max(many, most / 3):
        return bool(np.median(heavy[heavy <= tall]) > SKEW * np.median(light))
    large = sample.edges[_scaled_differences(sample) * np.sqrt(2) > LARGE * sigma]
    at_spikes = np.isin(large, nodes[np.abs(heights) > 1]).any(axis=1)
    return bool(at_spikes.sum() >= AT_SPIKES * len(large))


def dithered(sample: Sample) -> Sample:
    """Undo rounding with uniform noise, since ties would pass for fused nodes and flatter SURE."""
    sizes = np.abs(sample.differences)
    if sizes.all() or not sizes.any():
        return sample
    step = min(sizes[sizes > 0].min(), rough_sigma(sample))
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, len(sample.y))
    return replace(sample, y=sample.y + step * noise)


def _scaled_differences(sample: Sample) -> Floats:
    """|y_i − y_j| over edges, scaled so that noise alone would give them a variance of σ²."""
    return np.abs(sample.differences) / np.sqrt((1 / sample.a[sample.edges]).sum(axis=1))


def _neighbourhoods(
    sample: Sample, rng: np.random.Generator, least: int
) -> tuple[Integers, Integers]:
    """The nodes with `least` observed neighbours or more, and NEIGHBOURS rows of those."""
    tails, heads = sample.arcs
    degrees = np.bincount(tails, minlength=len(sample.y))
    nodes = np.flatnonzero(degrees >= least)
    starts, degrees = (np.cumsum(degrees) - degrees)[nodes], degrees[nodes]
    spaced = rng.integers(degrees) + np.arange(NEIGHBOURS)[:, None] * degrees // NEIGHBOURS
    return nodes, heads[starts + spaced % degrees]


def _spike_heights(y: Floats, nodes: Integers, neighbours: Integers) -> Floats:
    """How far each node lies above all its neighbours or, if negative, below them."""
    around = y[neighbours]
    return y[nodes] - y[nodes].clip(around.min(axis=0), around.max(axis=0))


def _is_speckled(y: Floats, nodes: Integers, neighbours: Integers) -> bool:
    """Whether lone nodes stand out of level ground both ways, by heights that keep recurring."""
    level = (y[neighbours] == y[neighbours[0]]).all(axis=0)
    heights = _spike_heights(y, nodes, neighbours)[level]
    fewer = min(np.sum(heights > 0), np.sum(heights < 0))
    return bool(fewer >= max(SPECKLED * len(nodes), len(np.unique(heights.round(9))), 5))


def _count_spikes(y: Floats, nodes: Integers, neighbours: Integers) -> tuple[int, int]:
    """How many nodes are spikes, and how many differ from some neighbour."""
    uneven = (y[neighbours] != y[nodes]).any(axis=0)
    return int(np.count_nonzero(_spike_heights(y, nodes, neighbours))), int(uneven.sum())
