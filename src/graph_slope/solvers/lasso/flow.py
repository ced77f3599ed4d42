"""Maximum flow within one region: cancelling its nodes' surpluses against their deficits.

This is the push-relabel method, in waves. Each wave searches outwards from the nodes of one sign,
and drains those of the other sign towards them along shortest paths. What is held up on the way
then looks for a detour, for about as long as the search took.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graph_slope._kernels.adjacency import Adjacency
from graph_slope._kernels.jit import ONE, leaf, signed, unsigned
from graph_slope.typing import Bools, Floats, Indices

UNSEEN, ABOVE, BELOW = -1, -2, -3


class FlowNetwork(NamedTuple):
    starts: Indices
    targets: Indices
    twins: Indices
    arcs: Indices
    capacity: Floats  # Per arc; negated once the edge is cut, which leaves it no room either way.
    flow: Floats
    excess: Floats  # Per node.
    depth: NDArray[np.int32]  # Per node: its distance in the last search, or one of the marks.
    interrupted: Bools
    seeds: Indices  # A stack of nodes whose regions are still to be solved.
    region: Indices  # The nodes of the region in hand,
    active: Indices  # and those of them that have not yet found their side of the cut.
    queue: Indices  # The nodes in the order of the last search,
    parent_arcs: Indices  # and the arc that reached each of them.


def new_network(adjacency: Adjacency, interrupted: Bools) -> FlowNetwork:
    """NumPy gives large arrays large pages, which numba does not, and they are quicker to touch."""
    n, p = adjacency.starts.size - 1, adjacency.arcs.size
    return FlowNetwork(
        **adjacency._asdict(),
        capacity=np.empty(2 * p),
        flow=np.empty(2 * p),
        excess=np.empty(n),
        depth=np.empty(n, np.int32),
        interrupted=interrupted,
        **_new_queues(n, p),
    )


def with_own_queues(network: FlowNetwork) -> FlowNetwork:
    """The same flow, for another thread to work on other regions."""
    return network._replace(**_new_queues(network.depth.size, network.arcs.size))


def _new_queues(n: int, p: int) -> dict[str, Any]:
    sizes = {"seeds": n + 3 * p, "region": n, "active": n, "queue": n + 1, "parent_arcs": n + 1}
    return {name: np.empty(size, np.uint32) for name, size in sizes.items()}


@leaf
def search(
    network: FlowNetwork, n_roots: int, sign: float, sought: int, tiny: float
) -> tuple[int, int]:
    """Search breadth-first from the roots in the queue, for nodes that can send them `sign` flow.

    A sign of 0 follows every uncut edge. Stops once it has met `sought` nodes with an excess of
    that sign. Returns the numbers of nodes reached and of those met.
    """
    starts, targets, depth, queue = network.starts, network.targets, network.depth, network.queue
    capacity, flow, excess = network.capacity, network.flow, network.excess
    size, place, met = unsigned(n_roots), unsigned(0), 0
    while place < size and met < sought:
        i = queue[place]
        place += ONE
        met += sign * excess[i] > tiny
        here = depth[i]
        for arc in range(starts[i], starts[i + ONE]):
            j = targets[arc]
            new = (depth[j] == UNSEEN) & (capacity[arc] + sign * flow[arc] > 0)
            queue[size], network.parent_arcs[size] = j, arc
            # This writes with no branch, and never beyond a cut, where another thread may be.
            depth[np.uint32(i + new * (signed(j) - signed(i)))] = here + new
            size += unsigned(new)
    return signed(size), met


@leaf
def drain(network: FlowNetwork, n_roots: int, size: int) -> None:
    """Pass each node's excess one step towards the roots, the furthest nodes first."""
    starts, targets, twins, depth = network.starts, network.targets, network.twins, network.depth
    capacity, flow, excess = network.capacity, network.flow, network.excess
    for back in range(size - n_roots):
        place = unsigned(size - 1 - back)
        i = network.queue[place]
        if excess[i] == 0:
            continue
        arc, other = twins[network.parent_arcs[place]], starts[i]
        while True:
            wanted = flow[arc] + excess[i]
            sent = min(max(wanted, -capacity[arc]), capacity[arc])
            excess[targets[arc]] += sent - flow[arc]
            flow[arc], flow[twins[arc]], excess[i] = sent, -sent, wanted - sent
            if wanted == sent:
                break
            while other < starts[i + ONE] and (
                depth[targets[other]] != depth[i] - 1 or capacity[other] < 0
            ):
                other = np.uint32(other + 1)
            if other == starts[i + ONE]:
                break
            arc, other = other, np.uint32(other + 1)


@leaf
def _detour(network: FlowNetwork, size: int, sign: float, tiny: float) -> None:
    """Push `sign` excess to nodes of less depth, and deepen each node that cannot get rid of it."""
    starts, targets, twins, depth = network.starts, network.targets, network.twins, network.depth
    capacity, flow, excess = network.capacity, network.flow, network.excess
    now, later, count = network.parent_arcs, network.queue, unsigned(0)
    for back in range(size):
        now[count] = i = network.queue[unsigned(size - 1 - back)]
        count += unsigned(sign * excess[i] > tiny)
    visits_left = size // 2
    while count and visits_left > 0:
        visits_left, waiting = visits_left - signed(count), unsigned(0)
        for i in now[:count]:
            left, least = sign * excess[i], size
            for arc in range(starts[i], starts[i + ONE]):
                j, before = targets[arc], sign * flow[arc]
                if (before >= capacity[arc]) | (depth[j] < 0):
                    continue
                if depth[j] >= depth[i]:
                    least = min(least, depth[j])
                    continue
                sent, idle = min(before + left, capacity[arc]), sign * excess[j] <= tiny
                excess[j] += sign * (sent - before)
                flow[arc], flow[twins[arc]], left = sign * sent, -sign * sent, before + left - sent
                later[waiting] = j
                waiting += unsigned(idle & (sign * excess[j] > tiny))
                if left == 0:
                    break
            excess[i] = sign * left
            if left > tiny and least < size:
                depth[i], later[waiting] = least + 1, i
                waiting += ONE
        now, later, count = later, now, waiting


@leaf
def balance(network: FlowNetwork, region: Indices, tiny: float) -> bool:
    """Cancel all that can be cancelled. If some is left, mark each node ABOVE or BELOW the cut."""
    excess, depth, queue, active = network.excess, network.depth, network.queue, network.active
    lead = 0
    for k in range(region.size):
        active[k] = i = region[k]
        lead += signed(excess[i] > tiny) - signed(excess[i] < -tiny)
    # It is quicker to move many small lumps to a few large ones than the other way.
    n_active, sign, stuck = region.size, 1.0 if lead >= 0 else -1.0, False
    while not network.interrupted[0]:
        n_roots = sought = 0
        for i in active[:n_active]:
            is_root = sign * excess[i] < -tiny
            queue[n_roots], depth[i] = i, UNSEEN + is_root
            n_roots += is_root
            sought += sign * excess[i] > tiny
        if n_roots == 0 or sought == 0:
            below = (sign > 0) == (n_roots > 0)
            for i in active[:n_active]:
                depth[i] = BELOW if below else ABOVE
            break
        size, met = search(network, n_roots, sign, sought, tiny)
        if met < sought:  # Whatever cannot reach a root has found its side.
            stuck, kept = True, 0
            for i in active[:n_active]:
                active[kept] = i
                if depth[i] == UNSEEN:
                    depth[i] = ABOVE if sign > 0 else BELOW
                else:
                    kept += 1
            n_active = kept
        if met:
            drain(network, n_roots, size)
            _detour(network, size, sign, tiny)
    return stuck
