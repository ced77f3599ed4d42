"""The linear system of Laplacian smoothing, solved by the cheapest method that suits the graph."""

import numpy as np
from scipy import sparse

from graph_slope.graph import Graph
from graph_slope.graph.remembering import once_per_graph
from graph_slope.laplacian.gradients import conjugate_gradients, dots
from graph_slope.laplacian.system import LaplacianSystem
from graph_slope.typing import Floats

DENSE_NODES = 150
FACTOR_COST = 500  # About, in steps of conjugate gradients.


class Smoother:
    """Solves (diag(mass) + L) x = mass ⊙ y, where L = D diag(c²) Dᵀ, for one mass after another."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.laplacian = graph, _weighted_laplacian(graph)
        self._factored: tuple[Floats, LaplacianSystem] | None = None

    def solve(
        self, mass: Floats, y: Floats, guess: Floats | None = None, tol: float = 1e-11
    ) -> Floats:
        """y is one signal, which may come with a `guess` at x, or has a column for each."""
        columns, x = y.reshape(len(y), -1), None
        if len(y) <= DENSE_NODES:
            x = np.linalg.solve(self.laplacian.toarray() + np.diag(mass), mass[:, None] * columns)
        elif self.graph.shape and self.graph.weights is None and not np.ptp(mass):
            x = self._by_cosines(mass[0], columns)
        elif y.size == len(y) and self._factored is None:
            x = self._by_gradients(mass, y.ravel(), guess, tol)
        return (self._by_factor(mass, columns, tol) if x is None else x).reshape(y.shape)

    def _by_cosines(self, mass: float, y: Floats) -> Floats:
        """Cosines are the eigenvectors of a grid."""
        from scipy.fft import dctn, idctn  # slow to import

        shape = self.graph.shape
        axes = range(len(shape))
        spectrum = sum(np.ix_(*(2 - 2 * np.cos(np.pi * np.arange(k) / k) for k in shape)))
        waves = dctn(y.reshape(*shape, -1), norm="ortho", axes=axes)
        waves *= np.expand_dims(mass / (mass + spectrum), -1)
        return idctn(waves, norm="ortho", axes=axes)

    def _by_gradients(
        self, mass: Floats, y: Floats, guess: Floats | None, tol: float
    ) -> Floats | None:
        """With the diagonal to precondition; None once a factorisation would be the quicker."""
        degree = self.laplacian.diagonal()
        inverse = 1 / (mass + degree)
        guess = mass / (mass + degree) * y if guess is None else guess
        # Capped by the degree, so that heavy nodes cannot hide the errors at unobserved ones.
        size = dots(y, np.minimum(inverse * mass * mass, degree) * y)
        change = conjugate_gradients(
            lambda x: self.laplacian @ x + mass * x,
            lambda x: inverse * x,
            mass * (y - guess) - self.laplacian @ guess,
            tol**2 * size,
            FACTOR_COST,
        )
        return None if change is None else guess + change

    def _by_factor(self, mass: Floats, y: Floats, tol: float) -> Floats:
        if self._factored is None or not np.array_equal(self._factored[0], mass):
            self._factored = mass, LaplacianSystem(self.graph, mass)
        return self._factored[1].solve(mass[:, None] * y, tol)


@once_per_graph
def _weighted_laplacian(graph: Graph) -> sparse.csr_array:
    incidence = graph.incidence
    return (incidence.T @ sparse.diags_array(graph.weights_or_ones**2) @ incidence).tocsr()
