"""Equal neighbours: equal by chance, copies of one observation, or a block without noise."""

import numpy as np

from graph_slope.graph import Graph
from graph_slope.tuning.noise.neighbours import CAUTION, FEW, Neighbours
from graph_slope.typing import Bools, Floats, Integers

MOST_COPIES = 4  # Larger blocks, unless they are an enlargement's, are the signal's own steps.


def rounding_step(values: Floats) -> float:
    """The least gap between two values if some values repeat, and otherwise 0."""
    gaps = np.diff(np.sort(values[~np.isnan(values)]))
    # A few repeats are a coincidence, and bias nothing.
    repeats = np.count_nonzero(gaps == 0) > np.sqrt(len(gaps))
    return float(gaps[gaps > 0].min()) if repeats and gaps.any() else 0.0


def is_continuous(differences: Floats, step: float, sigma: float) -> bool:
    """Whether neighbours are equal no more often than fine rounding to `step` makes them."""
    ties = np.count_nonzero(differences == 0)
    return bool(ties <= min(step / sigma / 2 + 0.05, 1 / 2) * len(differences))


def find_copies(
    data: Neighbours, values: Floats, step: float, *, noisy: bool
) -> tuple[Integers, Bools]:
    """A label for each node's observation, and whether it is in a block without noise.

    `values` are the data as they were rounded, to multiples of `step`. If they are known to be
    `noisy`, blocks of any typical size are copies.
    """
    n, (i, j) = len(values), data.graph.edges.T
    gaps, alone = np.abs(values[i] - values[j]), np.arange(n)
    unexplained = gaps.copy()
    for limit in (values[data.seen].min(initial=np.inf), values[data.seen].max(initial=-np.inf)):
        # Noise that is cut off at a limit, as rainfall is at 0, leaves ragged patches there.
        touching = (values[i] == limit) | (values[j] == limit)
        within = touching & (gaps == 0)
        if 3 * within.sum() < 2 * touching.sum():
            unexplained[within] = np.nan
    if _tied_by_chance(unexplained, step):
        return alone, np.zeros(n, bool)
    blocks = data.graph.components(data.y[i] == data.y[j])
    sizes = np.bincount(blocks, data.seen)
    typical = np.median(sizes[sizes > 0])
    if typical > MOST_COPIES and not (noisy or _is_enlarged(values, gaps, sizes[sizes > 0])):
        return blocks, data.seen
    noiseless = sizes[blocks] > FEW * typical
    if _tied_by_chance(unexplained[~noiseless[i] & ~noiseless[j]], step):
        blocks = np.where(noiseless, n + blocks, alone)
    return blocks, noiseless


def _is_enlarged(values: Floats, gaps: Floats, sizes: Integers) -> bool:
    """Whether most blocks have one size, and resemble their neighbours as a picture's pixels do."""
    steps = gaps[gaps > 0]
    unrelated = 2 * np.nanvar(values) * (1 - CAUTION / np.sqrt(len(sizes)))
    regular = np.mean(sizes == np.median(sizes)) > 1 / 2
    return bool(regular and steps @ steps < unrelated * len(steps))


def _tied_by_chance(gaps: Floats, step: float) -> bool:
    """Noise that rounds to a tie also rounds to one step: as often, or seldom to more."""
    ties, unequal = np.count_nonzero(gaps == 0), gaps[gaps > 0]
    single = np.count_nonzero(unequal < 1.5 * step)
    return bool(ties <= single + np.sqrt(len(gaps)) or 2 * single > len(unequal))


def distinct(data: Neighbours, copies: Integers, kept: Bools) -> tuple[Neighbours, Integers]:
    """The graph of the distinct observations, and each node's place in it, or −1.

    A kept block is left out. A kept node alone is only unobserved, so that it cuts no path.
    """
    sizes = np.bincount(copies)
    if sizes.max() == 1:
        return data.without(kept), np.arange(len(copies))
    inside = ~kept | (sizes[copies] == 1)
    inside[0] |= not inside.any()  # A graph needs a node.
    places = np.full(len(copies), -1)
    _, first, places[inside] = np.unique(copies[inside], return_index=True, return_inverse=True)
    nodes, ends = np.flatnonzero(inside)[first], places[data.graph.edges]
    crossing = (ends >= 0).all(axis=1) & (ends[:, 0] != ends[:, 1])
    codes, merged = np.unique(np.sort(ends[crossing]) @ [len(nodes), 1], return_inverse=True)
    c = data.graph.weights_or_ones
    edges = np.column_stack(np.divmod(codes, len(nodes)))
    graph = Graph(edges, range(len(nodes)), np.bincount(merged, c[crossing]).astype(float))
    a = np.bincount(places[inside], data.a[inside]) / sizes[copies[nodes]]
    return Neighbours(graph, data.y[nodes], a).without(kept[nodes]), places
