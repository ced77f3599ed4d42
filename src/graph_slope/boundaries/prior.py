"""How likely each edge is to be a boundary, judged without looking at its own difference.

The judge is a Potts model on the nodes round the edge: a node shares its neighbour's level, or else
draws a new one. Beliefs are passed inwards only, so that no cycle can bring the values of the
edge's ends back to it. The model need not be right: a poor guess costs discoveries, not validity.
"""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.jit import jit, leaf
from graph_slope.boundaries.pairs import Pairs
from graph_slope.boundaries.scores import Scores
from graph_slope.typing import Floats, Integers

LEVELS, SPACING = 13, 0.7  # They span ±4.2 standard deviations round the mean of the edge's ends.
ARCS = 100  # An edge's neighbourhood grows by whole layers, while it has at most so many arcs.
# The chance that a node draws a new level grows by this much with each further neighbour, since
# in a denser graph the neighbours repeat each other's evidence.
CHANGE, MOST_CHANGE = 0.1, 0.5


class Prior(NamedTuple):
    """What the other nodes say of each edge. Its chances of a rise and of a fall are two rows."""

    with_mean: Floats  # the chances, given also the mean of the edge's ends
    without_mean: Floats  # the chances, where that mean only says which levels are in view


def edge_prior(pairs: Pairs, scores: Scores, sigmas: Floats) -> Prior:
    """Weigh up the pairs, given the σ round each. Of their scores, only the means are read."""
    with np.errstate(divide="ignore"):
        variances = 1 / scores.precisions
    starts, targets = (
        indices.astype(np.int64) for indices in (pairs.adjacency.indptr, pairs.adjacency.indices)
    )
    change = np.clip(CHANGE * (np.diff(starts) - 1), CHANGE, MOST_CHANGE)
    data = scores.values, variances, scores.means, sigmas
    return Prior(*_weigh_edges(pairs.ends, starts, targets, change, *data))


@jit
def _weigh_edges(
    edges: Integers,
    starts: Integers,
    targets: Integers,
    change: Floats,
    values: Floats,
    variances: Floats,
    means: Floats,
    sigmas: Floats,
) -> Floats:
    chances = np.zeros((2, 2, len(edges)))
    place = np.full(len(values), -1)
    nodes, parents = np.empty(ARCS + 2, np.int64), np.empty(ARCS + 2, np.int64)
    links = np.empty((ARCS, 2), np.int64)
    beliefs, of_mean = np.empty((ARCS + 2, LEVELS)), np.empty(LEVELS)
    reach = SPACING * (LEVELS // 2)
    for e in range(len(edges)):
        i, j = edges[e, 0], edges[e, 1]
        unit = (variances[i] + variances[j]) / 2
        deviation = sigmas[e] * np.sqrt(unit)
        size, n_links = _surround(i, j, starts, targets, place, nodes, parents, links)
        beliefs[:size] = 1.0
        for child in range(size - 1, 1, -1):
            node = nodes[child]
            if variances[node] < np.inf:
                seen = min(max((values[node] - means[e]) / deviation, -reach), reach)
                _times_bell(beliefs[child], -reach - seen, SPACING, variances[node] / unit)
        # The links come in order of their parents, so a child has heard all its own children.
        for child in range(size - 1, -1, -1):
            while n_links and links[n_links - 1, 0] == child:
                n_links -= 1
                for level in range(LEVELS):
                    beliefs[child, level] *= beliefs[links[n_links, 1], level]
            if child > 1:
                _to_message(beliefs[child], change[nodes[child]], parents[child])

        share = variances[j] / (2 * unit)  # of node i, in the mean
        spread = variances[i] / unit * share
        jump = np.sqrt(change[i] * change[j])
        total, total_with_mean = 0.0, 0.0
        for a in range(LEVELS):
            of_mean[:] = 1.0
            _times_bell(of_mean, share * a * SPACING - reach, (1 - share) * SPACING, spread)
            for b in range(LEVELS):
                chance = beliefs[0, a] * beliefs[1, b] * (jump / LEVELS + (1 - jump) * (a == b))
                total += chance
                total_with_mean += chance * of_mean[b]
                if a != b:
                    chances[0, int(b < a), e] += chance * of_mean[b]
                    chances[1, int(b < a), e] += chance
        for side in range(2):
            chances[0, side, e] /= total_with_mean
            chances[1, side, e] /= total
    return chances


@leaf
def _surround(
    i: int,
    j: int,
    starts: Integers,
    targets: Integers,
    place: Integers,
    nodes: Integers,
    parents: Integers,
    links: Integers,
) -> tuple[int, int]:
    """List the nodes round an edge by layers, and the links from each layer out to the next.

    `links` holds positions in `nodes`; `place`, the inverse of `nodes`, is left all −1. Returns how
    many nodes there are, and how many links.
    """
    nodes[0], nodes[1], place[i], place[j] = i, j, 0, 1
    first, size, n_links, arcs = 0, 2, 0, 0
    while first < size:
        end = size
        for parent in range(first, end):
            arcs += starts[nodes[parent] + 1] - starts[nodes[parent]]
        if arcs > ARCS:
            break
        for parent in range(first, end):
            for arc in range(starts[nodes[parent]], starts[nodes[parent] + 1]):
                node = targets[arc]
                if place[node] < 0:
                    place[node], nodes[size], parents[size] = size, node, 0
                    size += 1
                if place[node] >= end:
                    links[n_links, 0], links[n_links, 1] = parent, place[node]
                    parents[place[node]] += 1
                    n_links += 1
        first = end
    for position in range(size):
        place[nodes[position]] = -1
    return size, n_links


@leaf
def _times_bell(row: Floats, first: float, step: float, variance: float) -> None:
    """Multiply row[k] by Student's density at first + k·step: nearly Gaussian, and far quicker."""
    # A narrower bell could fall between the levels.
    width = 1 / (64 * max(variance, (SPACING / 2) ** 2))
    for level in range(len(row)):
        row[level] *= (1 / (1 + width * (first + level * step) ** 2)) ** 32


@leaf
def _to_message(belief: Floats, change: float, parents: int) -> None:
    """Turn a node's belief into what it tells each parent. Several parents share its evidence."""
    total = 0.0
    for level in range(LEVELS):
        total += belief[level]
    scale = (1 - change) * LEVELS / total
    for level in range(LEVELS):
        belief[level] = change + scale * belief[level]
    if parents == 2:  # The usual case, and much faster than a power.
        for level in range(LEVELS):
            belief[level] = np.sqrt(belief[level])
    elif parents > 2:
        for level in range(LEVELS):
            belief[level] **= 1 / parents
