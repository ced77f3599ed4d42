"""Conjugate gradients for (diag(mass) + L) x = b, on a block of right-hand sides at a time."""

import numpy as np
from scipy import sparse

from graph_slope._kernels.jit import jit
from graph_slope.graph import Graph
from graph_slope.laplacian.factors import Factor, exact_factor, sampled_factor, stays_sparse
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

    def _substitute(self, x: Floats) -> Floats:
        _substitute(self._factor, x)
        return x

    def _iterate(self, residual: Floats, tol: float) -> Floats:
        x, direction = np.zeros_like(residual), self._substitute(residual.copy())
        energy = first = _dots(residual, direction)
        for _ in range(MAX_STEPS):
            if (energy <= tol * tol * first).all():
                return x
            image = self._matrix @ direction
            step = energy / np.maximum(_dots(direction, image), 1e-300)
            _step(step, direction, image, x, residual)
            corrected = self._substitute(image)
            energy, before = _dots(residual, corrected), energy
            direction *= energy / np.maximum(before, 1e-300)
            direction += corrected
        raise RuntimeError(f"conjugate gradients did not converge in {MAX_STEPS} steps")


def _dots(u: Floats, v: Floats) -> Floats:
    return np.einsum("ij,ij->j", u, v)


@jit
def _step(step: Floats, direction: Floats, image: Floats, x: Floats, residual: Floats) -> None:
    """Move x along `direction`, and leave a copy of the new residual in `image`."""
    for i in range(len(x)):
        for s in range(step.size):
            x[i, s] += step[s] * direction[i, s]
            image[i, s] = residual[i, s] = residual[i, s] - step[s] * image[i, s]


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
