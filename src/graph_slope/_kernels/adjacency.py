"""A graph as the kernels walk it: each edge is two opposite arcs, stored by their source."""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.jit import jit
from graph_slope.typing import Indices


class Adjacency(NamedTuple):
    starts: Indices  # Node i's arcs are starts[i]:starts[i + 1].
    targets: Indices
    twins: Indices  # The opposite of each arc.
    arcs: Indices  # Each edge's arc from tail to head.


@jit
def adjacency_of(n: int, tail: Indices, head: Indices) -> Adjacency:
    p = tail.size
    starts, targets = np.zeros(n + 2, np.uint32), np.empty(2 * p, np.uint32)
    twins, arcs = np.empty(2 * p, np.uint32), np.empty(p, np.uint32)
    free = starts[1:]
    for e in range(p):
        starts[tail[e] + 2] += 1
        starts[head[e] + 2] += 1
    for i in range(n):
        free[i + 1] += free[i]
    for e in range(p):
        i, j = tail[e], head[e]
        forward, backward = free[i], free[j]
        free[i], free[j] = forward + 1, backward + 1
        targets[forward], targets[backward] = j, i
        twins[forward], twins[backward], arcs[e] = backward, forward, forward
    return Adjacency(starts=starts[: n + 1], targets=targets, twins=twins, arcs=arcs)
