"""A cheap M ⪰ diag(a) + D diag(c ⊙ drive) Dᵀ, with no fill-in on any graph.

Nodes with at most two links are eliminated exactly, which disposes of trees, rings and the chains
of a road network. The core that is left gets one symmetric Gauss-Seidel sweep. Both take
non-adjacent nodes one after another, so that the processor can overlap their work.
"""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.adjacency import Adjacency
from graph_slope._kernels.jit import inner, jit, leaf, unsigned
from graph_slope.typing import Floats, Indices

CUT = np.uint32(2**32 - 1)
DENSE = 10  # Edges per node, beyond which the passes over the edges are arranged otherwise.


class Pattern(NamedTuple):
    """The entries of M's triangular factor, by column, and the link that each stands for.

    A link is an edge, or a chain that was eliminated; link p stands for none. The first `n_exact`
    entries come in pairs, one pair for each eliminated node.
    """

    columns: Indices
    rows: Indices
    links: Indices
    n_exact: int


class Preconditioner(NamedTuple):
    """M = (I − E) diag(pivots) (I − E)ᵀ, with the entries of E in the order of a `Pattern`."""

    entries: Floats
    inverse_pivots: Floats
    conductances: Floats
    swept: Floats  # Per node, the sum of τc² over its links in the core.


@jit
def analyse(adjacency: Adjacency) -> Pattern:
    """Choose the order of elimination. It depends on the graph alone."""
    starts, arcs = adjacency.starts, adjacency.arcs
    targets, twins = adjacency.targets.copy(), adjacency.twins.copy()
    n, p = starts.size - 1, arcs.size
    link_of = np.empty(2 * p, np.uint32)
    for e in range(p):
        link_of[arcs[e]] = link_of[twins[arcs[e]]] = e
    size = p + 2 * n
    columns, rows = np.empty(size, np.uint32), np.empty(size, np.uint32)
    links = np.empty(size, np.uint32)
    pattern = Pattern(columns=columns, rows=rows, links=links, n_exact=size)
    n_exact = _eliminate_chains(starts, targets, twins, link_of, pattern)
    size = _order_core(starts, targets, link_of, pattern, n_exact)
    return Pattern(columns=columns[:size], rows=rows[:size], links=links[:size], n_exact=n_exact)


@inner
def _eliminate_chains(
    starts: Indices, targets: Indices, twins: Indices, link_of: Indices, pattern: Pattern
) -> int:
    n, no_link = starts.size - 1, np.uint32(targets.size // 2)
    degree, busy_in = np.empty(n, np.uint32), np.zeros(n, np.uint32)
    ready, waiting = np.empty(n + 1, np.uint32), np.empty(n + 1, np.uint32)
    n_ready = size = turn = 0
    for k in range(n):
        degree[k], ready[n_ready] = starts[k + 1] - starts[k], k
        n_ready += degree[k] <= 2
    while n_ready:
        turn, n_waiting = turn + 1, 0
        for k in ready[:n_ready]:
            if degree[k] == 0:
                continue
            if busy_in[k] == turn:
                waiting[n_waiting], n_waiting = k, n_waiting + 1
                continue
            first, last = starts[k], np.uint32(starts[k + 1] - 1)
            while targets[first] == CUT:
                first = np.uint32(first + 1)
            while targets[last] == CUT:
                last = np.uint32(last - 1)
            i, j = targets[first], targets[last]
            pattern.columns[size] = pattern.columns[size + 1] = k
            pattern.rows[size], pattern.rows[size + 1] = i, j
            pattern.links[size] = link_of[first]
            pattern.links[size + 1] = link_of[last] if last != first else no_link
            size += 2
            busy_in[i] = busy_in[j] = turn
            from_i, from_j = twins[first], twins[last]
            if i != j:
                targets[from_i], targets[from_j] = j, i
                twins[from_i], twins[from_j], link_of[from_j] = from_j, from_i, link_of[first]
            else:
                targets[from_i] = targets[from_j] = CUT
                waiting[n_waiting] = i
                n_waiting += 2 < degree[i] <= degree[k] + 2
                degree[i] -= degree[k]
            targets[first] = targets[last] = CUT
            degree[k] = 0
        ready, waiting, n_ready = waiting, ready, n_waiting
    return size


@inner
def _order_core(
    starts: Indices, targets: Indices, link_of: Indices, pattern: Pattern, size: int
) -> int:
    n = starts.size - 1
    left, busy_in = np.empty(n, np.uint32), np.zeros(n, np.uint32)
    for k in range(n):
        left[k] = k
    n_left, turn = n, 0
    while n_left:
        turn, n_waiting = turn + 1, 0
        for k in left[:n_left]:
            if busy_in[k] == turn:
                left[n_waiting], n_waiting = k, n_waiting + 1
                continue
            busy_in[k] = CUT
            for arc in range(starts[k], starts[k + 1]):
                i = targets[arc]
                if i != CUT and busy_in[i] != CUT:
                    pattern.columns[size], pattern.rows[size] = k, i
                    pattern.links[size], busy_in[i], size = link_of[arc], turn, size + 1
        n_left = n_waiting
    return size


@inner
def new_preconditioner(pattern: Pattern, n: int, p: int) -> Preconditioner:
    return Preconditioner(
        entries=np.empty(pattern.rows.size),
        inverse_pivots=np.empty(n),
        conductances=np.empty(p + 1),
        swept=np.empty(n),
    )


@leaf
def factorise(pattern: Pattern, a: Floats, c: Floats, drive: Floats, m: Preconditioner) -> None:
    columns, rows, links, n_exact = pattern.columns, pattern.rows, pattern.links, pattern.n_exact
    entries, pivots, conductances = m.entries, m.inverse_pivots, m.conductances
    for i in range(a.size):
        pivots[i], m.swept[i] = a[i], 0
    for e in range(c.size):
        conductances[e] = c[e] * drive[e]
    conductances[c.size] = 0
    for t in range(0, n_exact, 2):
        first, second = conductances[links[t]], conductances[links[t + 1]]
        mass = pivots[columns[t]]
        pivots[columns[t]] = pivot = mass + first + second
        entries[t], entries[t + 1] = first / pivot, second / pivot
        pivots[rows[t]] += entries[t] * mass
        pivots[rows[t + 1]] += entries[t + 1] * mass
        conductances[links[t]] = entries[t] * second
    for t in range(n_exact, rows.size):
        i, j, link = columns[t], rows[t], links[t]
        conductance, step = conductances[link], c[link] * drive[link]
        pivots[i] += conductance
        pivots[j] += conductance
        m.swept[i] += step
        m.swept[j] += step
    for i in range(a.size):
        pivots[i] = 1 / pivots[i]
    for t in range(n_exact, rows.size):
        entries[t] = conductances[links[t]] * pivots[columns[t]]


@leaf
def precondition(pattern: Pattern, m: Preconditioner, x: Floats) -> None:
    """x ← M⁻¹x."""
    columns, rows, entries = pattern.columns, pattern.rows, m.entries
    for t in range(rows.size):
        x[rows[t]] += entries[t] * x[columns[t]]
    for i in range(x.size):
        x[i] *= m.inverse_pivots[i]
    left = rows.size
    # Long columns are summed in a register. Short ones would end at a mispredicted branch.
    while rows.size > DENSE * x.size and left:
        column, total = columns[left - 1], 0.0
        while left and columns[unsigned(left - 1)] == column:
            left -= 1
            total += entries[unsigned(left)] * x[rows[unsigned(left)]]
        x[column] += total
    for back in range(left):
        t = unsigned(left - 1 - back)
        x[columns[t]] += entries[t] * x[rows[t]]
