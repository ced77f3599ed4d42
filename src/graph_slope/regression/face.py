"""Newton's method for Graph-Lasso on the contracted graph, which has a node for each region.

While no jump changes its sign, the penalty is linear and the objective is a quadratic in the
regions' levels. The levels head straight for its minimum. Two regions that meet on the way are
joined, which moves the minimum by a change of rank one, and the walk goes on from there.
"""

import numpy as np
from scipy.linalg import lapack

from graph_slope._kernels.jit import jit
from graph_slope.graph import Graph
from graph_slope.regression.columns import Mixture, mixed_columns
from graph_slope.regression.design import Design
from graph_slope.typing import Floats, Integers

# Shares of a region's own curvature, and of a typical one's, that are added to it. They keep the
# levels where they are in the directions that X cannot see.
OWN_DAMPING, COMMON_DAMPING = 1e-10, 1e-12
MAX_ENTRIES = 20_000_000


def face_cost(n_samples: int, n_regions: int) -> float:
    """Roughly the nanoseconds that `Contraction.descend` takes; infinite if memory is short."""
    m, k = float(n_samples), float(n_regions)
    return np.inf if k * max(m, k) > MAX_ENTRIES else k * k * (m / 4 + k) / 12 + 20 * m * k


class Contraction:
    """The design with its columns summed over each region, for regions that keep changing."""

    def __init__(self, graph: Graph, design: Design) -> None:
        self._graph, self._design = graph, design
        self._regions: Integers | None = None
        self._sums = np.empty((0, 0))  # a column for each region

    def descend(
        self, beta: Floats, regions: Integers, residual: Floats, weight: float
    ) -> tuple[Floats, Floats]:
        """The β that the walk from `beta` ends at, and its residual."""
        sizes = np.bincount(regions)
        k, sums = len(sizes), self._summed(regions, len(sizes))
        levels = np.empty(k)
        levels[regions] = beta
        above, below, lengths = self._borders(regions, levels)
        slope = weight * (np.bincount(above, lengths, k) - np.bincount(below, lengths, k))

        hessian = (sums.T @ sums).T
        damping = OWN_DAMPING * hessian.diagonal() + COMMON_DAMPING * self._design.curvature * sizes
        hessian[np.diag_indices(k)] += damping
        factor, failed = lapack.dpotrf(hessian, overwrite_a=True)
        if failed:
            return beta, residual
        goal = levels + lapack.dpotrs(factor, residual @ sums - slope)[0]
        if (goal[above] < goal[below]).any():
            inverse = lapack.dpotri(factor, overwrite_c=True)[0]
            goal = _walk(inverse.T, levels.copy(), goal, above, below)
        return goal[regions], residual - sums @ (goal - levels)

    def _summed(self, regions: Integers, k: int) -> Floats:
        """Each old sum passes to one new region, so X is read only at the nodes that left it."""
        nodes, old = np.arange(len(regions)), self._regions
        if old is None:
            sums = self._design.mixed(Mixture(nodes, regions, np.ones(len(nodes)), k))
        else:
            heirs = _heirs(old, regions, self._sums.shape[1])
            moved = np.flatnonzero(heirs[old] != regions)
            targets = np.column_stack([regions[moved], heirs[old[moved]]]).ravel()
            signs = np.tile([1.0, -1.0], len(moved))
            inherited = Mixture(np.arange(len(heirs)), heirs, np.ones(len(heirs)), k)
            sums = mixed_columns(self._sums, inherited)
            sums += self._design.mixed(Mixture(moved.repeat(2), targets, signs, k))
        self._regions, self._sums = regions, sums
        return sums

    def _borders(self, regions: Integers, levels: Floats) -> tuple[Integers, Integers, Floats]:
        """Each pair of regions that touch, the higher first, and the weight of its edges."""
        graph, k = self._graph, len(levels)
        one, other = regions[graph.edges.T]
        crossing = np.flatnonzero(one != other)
        one, other = one[crossing], other[crossing]
        keys = np.where(levels[one] > levels[other], one * k + other, other * k + one)
        pairs, border = np.unique(keys, return_inverse=True)
        c = graph.weights_or_ones[crossing]
        return pairs // k, pairs % k, np.bincount(border, c).astype(np.float64)


@jit
def _heirs(old: Integers, new: Integers, n_old: int) -> Integers:
    """For each old region, the new one with most of its nodes, if any has (Boyer and Moore)."""
    heirs, lead = np.zeros(n_old, np.int64), np.zeros(n_old, np.int64)
    for i in range(old.size):
        if lead[old[i]] == 0:
            heirs[old[i]] = new[i]
        lead[old[i]] += 1 if heirs[old[i]] == new[i] else -1
    return heirs


@jit
def _walk(
    inverse: Floats, levels: Floats, goal: Floats, above: Integers, below: Integers
) -> Floats:
    """Move the levels to the goal, joining those that meet. `inverse` is H⁻¹'s lower triangle."""
    k = levels.size
    group = np.arange(k)
    joins = np.empty((k, k))  # Once some regions are joined, H⁻¹ has lost joinsᵀ joins.
    for count in range(k):
        share, first = 1.0, -1
        for e in range(above.size):
            overshoot = goal[below[e]] - goal[above[e]]
            if overshoot > 0 and group[above[e]] != group[below[e]]:
                room = max(levels[above[e]] - levels[below[e]], 0.0)
                if room < share * (room + overshoot):
                    share, first = room / (room + overshoot), e
        for i in range(k):
            levels[i] += share * (goal[i] - levels[i])
        if first < 0:
            break

        u, v, response = above[first], below[first], joins[count]
        for i in range(k):
            response[i] = inverse[max(i, u), min(i, u)] - inverse[max(i, v), min(i, v)]
        for earlier in joins[:count]:
            overlap = earlier[u] - earlier[v]
            for i in range(k):
                response[i] -= overlap * earlier[i]
        give = response[u] - response[v]
        if not give > 0:  # Rounding has used up the inverse.
            break
        force, scale = (goal[u] - goal[v]) / give, 1 / np.sqrt(give)
        kept, lost = group[u], group[v]
        for i in range(k):
            goal[i] -= force * response[i]
            response[i] *= scale
            group[i] = kept if group[i] == lost else group[i]
    for i in range(k):
        levels[i] = levels[group[i]]
    return levels
