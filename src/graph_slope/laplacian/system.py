"""Solving (diag(mass) + L) x = b with a triangular factor, for many right-hand sides."""

import numpy as np
from scipy import sparse

from graph_slope._kernels.jit import jit
from graph_slope.graph import Graph
from graph_slope.laplacian.factors import Factor, exact_factor, sampled_factor, stays_sparse
from graph_slope.laplacian.gradients import conjugate_gradients, dots
from graph_slope.typing import Floats

BLOCK = 16  # Right-hand sides that share each pass over the factor.
MAX_STEPS = 1000


class LaplacianSystem:
    """Solves in diag(mass) + L, where L = D diag(c²) Dᵀ; with no mass, applies L⁺.

    Attributes:
        gradient: diag(c) Dᵀ, with the graph's edge weights c.
        cost: roughly the nanoseconds that one right-hand side takes.
    """

    def __init__(self, graph: Graph, mass: Floats | None = None) -> None:
        n, c = graph.n_nodes, graph.weights_or_ones
        self.gradient = sparse.diags_array(c) @ graph.incidence
        laplacian = self.gradient.T @ self.gradient
        component = graph.components()
        _, roots, sizes = np.unique(component, return_index=True, return_counts=True)
        self._component, self._means = component, None
        if mass is None:
            # Grounding a node of each component changes the solution by a constant there.
            mass = np.zeros(n)
            mass[roots] = np.where(sizes > 1, laplacian.diagonal()[roots], 1)
            self._means = sparse.csr_array((1 / sizes[component], (component, np.arange(n))))
        self._matrix = sparse.csr_array(laplacian + sparse.diags_array(mass))
        self._exact = stays_sparse(self._matrix, roots)
        if self._exact:
            self._factor = exact_factor(self._matrix)
        else:
            self._factor = sampled_factor(*graph.ends, c * c, mass, np.random.default_rng(0))
            self._exact = graph.n_edges == n - len(roots)  # a forest
        work = self._factor.rows.size / 3 + 10 * n
        self.cost = work if self._exact else 15 * (work + graph.n_edges)

    def solve(self, b: Floats, tol: float = 1e-11) -> Floats:
        """Solve for each column of b, to a relative error of about `tol` in the energy norm."""
        x = np.empty(b.shape)
        for start in range(0, b.shape[1], BLOCK):
            block = self._centred(np.array(b[:, start : start + BLOCK], order="C"))
            solved = self._substitute(block) if self._exact else self._iterate(block, tol)
            x[:, start : start + BLOCK] = self._centred(solved)
        return x

    def _centred(self, x: Floats) -> Floats:
        if self._means is not None:
            means = self._means @ x
            x -= means if len(means) == 1 else means[self._component]
        return x

    def _substitute(self, b: Floats) -> Floats:
        x = b.copy()
        _substitute(self._factor, x)
        return x

    def _iterate(self, b: Floats, tol: float) -> Floats:
        enough = tol**2 * dots(b, self._substitute(b))
        x = conjugate_gradients(self._matrix.dot, self._substitute, b, enough, MAX_STEPS)
        if x is None:
            raise RuntimeError(f"conjugate gradients did not converge in {MAX_STEPS} steps")
        return x


@jit
def _substitute(factor: Factor, x: Floats) -> None:
    order, starts, rows, entries = factor.order, factor.starts, factor.rows, factor.entries
    held = np.empty(x.shape[1])
    for k in range(order.size):
        for s in range(held.size):
            held[s] = x[order[k], s]
        for t in range(starts[k], starts[k + 1]):
            row, entry = rows[t], entries[t]
            for s in range(held.size):
                x[row, s] += entry * held[s]
    for k in range(order.size - 1, -1, -1):
        node, inverse = order[k], 1 / factor.pivots[k]
        for s in range(held.size):
            held[s] = x[node, s] * inverse
        for t in range(starts[k], starts[k + 1]):
            row, entry = rows[t], entries[t]
            for s in range(held.size):
                held[s] += entry * x[row, s]
        for s in range(held.size):
            x[node, s] = held[s]
