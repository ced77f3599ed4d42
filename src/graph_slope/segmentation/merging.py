"""Greedy merging: of neighbouring regions, and of levels wherever they lie.

Each round makes many merges at once, chosen by value alone, so the nodes' order plays no part.
"""

import numpy as np

from graph_slope.segmentation.readings import Readings, sum_by
from graph_slope.solvers.regions import label_regions
from graph_slope.typing import Floats, Integers

# Shares of the price at which merges are allowed in turn, so that the surest come first.
STAGES = (0.25, 0.5, 1.0)
TOLL = 5.0  # With it, pure noise seldom keeps a boundary.


def merge_regions(data: Readings, regions: Integers) -> Integers:
    """Merge neighbours until each boundary gains more log-likelihood than its price.

    The price is the boundary's length in nodes, plus a toll, plus log(mean size / size): chance
    has more places to raise a small region than a large one, and one more region is less of a
    surprise where there are many.
    """
    mass, total = data.totals(regions)
    one, other = (regions[end] for end in data.graph.ends)
    length, merged = data.coupling, np.arange(len(mass))
    for stage in STAGES:
        while True:
            one, other, length = borders(one, other, length, len(mass))
            size = mass[one] * mass[other] / (mass[one] + mass[other])
            price = (
                length
                + TOLL
                + np.log(np.maximum(len(regions) / len(mass) / np.maximum(size, 1), 1))
            )
            worth = rounded(_loss(data, mass, total, one, other) / price)
            cheap = worth < stage
            if not cheap.any():
                break
            into = _merge_best(one[cheap], other[cheap], worth[cheap], rounded(mass))
            mass, total = sum_by(into, mass), sum_by(into, total)
            one, other, merged = into[one], into[other], into[merged]
    return merged[regions]


def pool_levels(data: Readings, pilot: Floats, price: float) -> Integers:
    """Group the pilot's values into classes, by Ward's rule, while a merge loses under `price`."""
    classes = np.unique(rounded((pilot - data.mean) / data.sigma), return_inverse=True)[1]
    mass, total = sum_by(classes, data.a), sum_by(classes, data.a * pilot)
    merged = np.arange(len(mass))
    while True:
        lower = np.arange(len(mass) - 1)
        loss = rounded(_loss(data, mass, total, lower, lower + 1))
        beside = np.pad(loss, 1, constant_values=np.inf)
        joins = (loss < price) & (loss <= beside[:-2]) & (loss <= beside[2:])
        if not joins.any():
            return merged[classes]
        into = np.append(0, np.cumsum(~joins))
        mass, total, merged = sum_by(into, mass), sum_by(into, total), into[merged]


def connect(one: Integers, other: Integers, count: int) -> Integers:
    """Label the components that these pairs make of `count` items."""
    return label_regions(one.astype(np.uint32), other.astype(np.uint32), np.zeros((1, count)))[0]


def rounded(values: Floats) -> Floats:
    """Ties stay ties, whatever the order in which the values were summed."""
    fraction, exponent = np.frexp(values)
    return np.ldexp(fraction.astype(np.float32).astype(float), exponent)


def borders(
    one: Integers, other: Integers, length: Floats, count: int
) -> tuple[Integers, Integers, Floats]:
    """Each pair of distinct regions once, with the whole length of their boundary."""
    apart = one != other
    keys = np.minimum(one, other)[apart] * count + np.maximum(one, other)[apart]
    keys, border = np.unique(keys, return_inverse=True)
    return keys // count, keys % count, sum_by(border, length[apart])


def _loss(data: Readings, mass: Floats, total: Floats, one: Integers, other: Integers) -> Floats:
    """The log-likelihood that each pair would lose by sharing a level."""
    level, shared = total / mass, (total[one] + total[other]) / (mass[one] + mass[other])
    first, second = (mass[end] * data.deviance(level[end], shared) for end in (one, other))
    return first + second


def _merge_best(one: Integers, other: Integers, worth: Floats, mass: Floats) -> Integers:
    """Each region joins its likest neighbour, if that one is no lighter and stays where it is."""
    least = np.full(len(mass), np.inf)
    np.minimum.at(least, one, worth)
    np.minimum.at(least, other, worth)
    light, heavy = np.where(mass[one] < mass[other], (one, other), (other, one))
    uneven = mass[light] < mass[heavy]
    chosen = (worth == least[light]) & (uneven | (worth == least[heavy]))
    leaving = np.zeros(len(mass), bool)
    leaving[light[chosen & uneven]] = True
    chosen &= ~(uneven & leaving[heavy])
    return connect(light[chosen], heavy[chosen], len(mass))
