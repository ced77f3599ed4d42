"""Values that stand far out from their neighbours: the tail of the noise, or apart from it."""

import numpy as np
from scipy.special import chdtri, logsumexp, pdtrc

from graph_slope.solvers import minimise
from graph_slope.tuning.noise.level import Contrasts
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.typing import Bools, Floats

FAR = 6.0  # standard deviations beyond the neighbours: no Gaussian noise reaches there


def find_wild(data: Neighbours, deviations: Floats) -> Bools:
    """Lone values that are further from their neighbours than noise, or all other values, reach."""
    height = np.abs(data.excess)
    wild = height > FAR * deviations
    while wild.any():
        rest = data.y[(data.degrees > 0) & ~wild]
        low, high = (rest.min(), rest.max()) if rest.size else (-np.inf, np.inf)
        apart = wild & (height > high - low) & ((data.y < low) | (data.y > high))
        if (apart == wild).all():
            break
        wild = apart
    return wild


def has_heavy_tails(data: Neighbours, contrasts: Contrasts, sigma: float) -> bool:
    """Whether the spikes among level neighbours are the tail of the noise, and not the signal.

    In a tail they grow out of the bulk: under Student's t₄, or a Gaussian that is three times as
    wide at a few nodes. As signal they stand apart from Gaussian noise, at one height or at many.
    """
    freedom = np.arange(len(data.table) + 1).clip(2) - 1
    limits = (chdtri(freedom, 0.02) / freedom)[data.degrees[contrasts.nodes]]
    z = np.abs(contrasts.first[contrasts.spread < limits * sigma**2]) / sigma
    z, counts = np.unique(z.round(1).clip(max=100), return_counts=True)

    def normal(mean: Floats | float, deviation: Floats) -> Floats:
        return np.exp(-(((z - mean) / deviation) ** 2) / 2) / deviation / np.sqrt(2 * np.pi)

    scales, heights = np.geomspace(0.5, 1.5, 24)[:, None], np.geomspace(4, 16, 7)[:, None]
    spots = np.vstack([normal(heights, heights / 5), (z > 4) * 2 / z.clip(1) ** 1.5])[:, None]

    def evidence(law: Floats, shares: list[float]) -> float:
        """The log of the mean likelihood over the scales, the spots and their shares."""
        logs = [np.log((1 - s) * law + s * spots + 1e-300) @ counts for s in [0, 0, 0, *shares]]
        return float(logsumexp(logs) - np.log(len(logs)))

    gaussian = 2 * normal(0, scales)
    student = 3 / 4 * (1 + (z / scales) ** 2 / 4) ** -2.5 / scales
    mixed = 0.93 * gaussian + 0.14 * normal(0, 3 * scales)
    heavy = max(evidence(law, [0.001, 0.003]) for law in (student, mixed))
    light = evidence(gaussian, [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5])
    # A few nodes can show no tail. A signal makes spikes too, as a photograph's texture does: the
    # more so as its neighbourhoods are uneven, and as the large differences are steps.
    (i, j), spikes = data.pairs, np.abs(data.excess) * np.sqrt(data.a) > 1.5 * sigma
    steps = ~(spikes[i] | spikes[j])[np.abs(data.differences) > 3 * sigma]
    size, stepping = counts.sum() + 1, steps.sum() / max(len(steps), 1)
    uneven = 1 - size / (len(contrasts.nodes) + 1)
    return bool(heavy > light + 100 / size + 3 * size * uneven * stepping**2)


def within_tail(heights: Floats) -> Bools:
    """Which of these spikes, in units of σ, t₃ noise could have made: so many, and so high."""
    tallest = np.sort(heights[heights > 0])[::-1]
    chances = pdtrc(np.arange(len(tallest)), 2 * len(heights) * tallest**-3.0)
    return heights < tallest[chances < 1e-4].min(initial=np.inf)


def clip_spikes(data: Neighbours, sigma: float) -> Floats:
    """Bring each value to within two standard deviations of a rough fit around it.

    The neighbours' own values would not do: they would pass their noise on to it.
    """
    reach = 2 * sigma / np.sqrt(np.where(data.seen, data.a, np.inf))
    graph = data.graph
    c = graph.weights_or_ones.sum()
    weight = 2 * sigma * np.sqrt(data.a.mean()) / c
    rough = minimise(
        graph, np.where(data.degrees, data.nearest, data.y), weight, observation_weights=data.a
    ).beta
    around = np.vstack([rough, data.of(rough, np.nan)])
    return data.y.clip(np.fmin.reduce(around) - reach, np.fmax.reduce(around) + reach)
