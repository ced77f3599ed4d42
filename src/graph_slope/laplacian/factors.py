"""Triangular factors of diag(mass) + L: exact where they stay sparse, and sampled elsewhere."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import splu

from graph_slope._kernels.jit import jit, signed
from graph_slope.typing import Floats, Indices, Integers

MAX_BAND_WORK = 5e10
MAX_HUB_WORK = 1e9  # Ordering by minimum degree is quadratic in a hub's degree.


class Factor(NamedTuple):
    """(I − E) diag(pivots) (I − E)ᵀ, by columns in the order of elimination."""

    order: Indices
    starts: Integers
    rows: Indices
    entries: Floats
    pivots: Floats


def stays_sparse(matrix: sparse.csr_array, roots: Integers) -> bool:
    """Whether even eliminating layer by layer, outwards from each root, would be cheap."""
    layers = dijkstra(abs(matrix), indices=roots, unweighted=True, min_only=True)
    widths, degrees = np.bincount(layers.astype(np.int64)), np.diff(matrix.indptr)
    return bool((widths**3.0).sum() <= MAX_BAND_WORK and (degrees**2.0).sum() <= MAX_HUB_WORK)


def exact_factor(matrix: sparse.csr_array) -> Factor:
    options = {"SymmetricMode": True}
    lu = splu(matrix.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0, options=options)
    order = np.argsort(lu.perm_c).astype(np.uint32)
    below = sparse.tril(lu.L, -1, format="csc")
    starts = below.indptr.astype(np.int64)
    return Factor(
        order=order,
        starts=starts,
        rows=order[below.indices],
        entries=-below.data,
        pivots=lu.U.diagonal(),
    )


@jit
def sampled_factor(
    tail: Indices, head: Indices, conductance: Floats, mass: Floats, rng: np.random.Generator
) -> Factor:
    """Approximate Gaussian elimination (Kyng and Sachdeva, 2016; Gao, Kyng and Spielman, 2023).

    A node's neighbours are joined by a random tree that equals their clique on average, so the
    graph never gains edges. Nodes go in rounds of growing degree. Trees and rings are exact.
    """
    n, p = mass.size, tail.size
    mass, weight = mass.copy(), conductance.copy()
    # Each node keeps a linked list of arcs; edge e has the arcs 2e and 2e + 1.
    first, degree = np.full(n, -1), np.zeros(n, np.int64)
    target, following, preceding = (
        np.empty(2 * p, np.int64),
        np.empty(2 * p, np.int64),
        np.empty(2 * p, np.int64),
    )

    def link(e: int, i: int, j: int) -> None:
        for arc, source, other in ((2 * e, i, j), (2 * e + 1, j, i)):
            target[arc], following[arc], preceding[arc] = other, first[source], -1
            if first[source] >= 0:
                preceding[first[source]] = arc
            first[source] = arc
            degree[source] += 1

    for e in range(p):
        link(e, signed(tail[e]), signed(head[e]))
    order, starts, pivots = np.empty(n, np.uint32), np.zeros(n + 1, np.int64), np.empty(n)
    rows, entries = np.empty(4 * p, np.uint32), np.empty(4 * p)
    left, slot, freed = np.arange(n), np.full(n, -1), np.empty(n, np.int64)
    near, pull, passed = np.empty(n, np.int64), np.empty(n), np.empty(n + 1)
    done, limit = 0, 1
    while done < n:
        waiting, before = 0, done
        for k in left[: n - done]:
            if degree[k] > limit:
                left[waiting], waiting = k, waiting + 1
                continue
            count, arc = 0, first[k]
            while arc >= 0:
                j, twin = target[arc], arc ^ 1
                if slot[j] < 0:
                    slot[j], near[count], pull[count], freed[count] = count, j, 0.0, arc // 2
                    count += 1
                pull[slot[j]] += weight[arc // 2]
                if preceding[twin] >= 0:
                    following[preceding[twin]] = following[twin]
                else:
                    first[j] = following[twin]
                if following[twin] >= 0:
                    preceding[following[twin]] = preceding[twin]
                degree[j] -= 1
                arc = following[arc]
            ascending = np.argsort(pull[:count], kind="mergesort")
            passed[0] = 0
            for t in range(count):
                passed[t + 1] = passed[t] + pull[ascending[t]]
            total, start = passed[count], starts[done]
            order[done], pivots[done], starts[done + 1] = k, total + mass[k], start + count
            if start + count > rows.size:
                rows, entries = np.concatenate((rows, rows)), np.concatenate((entries, entries))
            for t in range(count):
                j, share = near[ascending[t]], pull[ascending[t]] / pivots[done]
                rows[start + t], entries[start + t], slot[j] = j, share, -1
                mass[j] += share * mass[k]
                if t < count - 1:
                    rest = total - passed[t + 1]
                    drawn = passed[t + 1] + rest * rng.random()
                    partner = min(np.searchsorted(passed[1 : count + 1], drawn, "right"), count - 1)
                    weight[freed[t]] = share * rest
                    link(freed[t], j, near[ascending[partner]])
            done += 1
        if 20 * (done - before) <= waiting:
            limit += 1 + limit // 4
    return Factor(
        order=order,
        starts=starts,
        rows=rows[: starts[n]],
        entries=entries[: starts[n]],
        pivots=pivots,
    )
