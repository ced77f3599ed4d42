"""The data term ½‖y − Xβ‖², once the weights and all that is not penalised are accounted for.

The intercept and a constant on each component are free, so they are projected out of X and y.
Xᵀr then sums to zero on each component for every r, which is what a dual point needs.
"""

from functools import cached_property
from typing import Any, Protocol

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, cg

from graph_slope.regression.columns import Mixture, mixed_columns
from graph_slope.typing import Floats, Integers

MAX_DENSIFIED = 4_000_000  # Up to this many entries, a factorisation beats sparse products.
MAX_COMPRESSED = 256  # Up to this many features, compressing the samples costs only a few steps.
ROUNDING = 1e-13


class Design(Protocol):
    y: Floats
    floor: float  # What to add to ½‖y − Xβ‖² for the samples that were compressed away.
    curvature: float  # The mean diagonal of XᵀX.
    cost: float  # Roughly the nanoseconds of a product with X and one with Xᵀ.

    def forward(self, beta: Floats) -> Floats:
        """Xβ."""

    def mixed(self, mixture: Mixture) -> Floats:
        """Sums of X's columns."""

    def backward(self, r: Floats) -> Floats:
        """Xᵀr."""

    def ridge(self, b: Floats, step: float, guess: Floats) -> Floats:
        """(I + step·XXᵀ)⁻¹ b."""


class Samples:
    """Weighted samples, split into the `design` that meets the penalty and the free remainder."""

    def __init__(
        self, X: Any, y: Floats, weights: Floats, component: Integers, fit_intercept: bool
    ) -> None:
        m, n = X.shape
        if sparse.issparse(X):
            X = X.toarray() if _worth_densifying(X) else sparse.csr_array(X)
        elif not X.flags.forc:  # BLAS would copy it for each product.
            X = np.ascontiguousarray(X)
        self._X, self._y, self._component = X, y, component
        self._shares = weights / weights.sum()
        self._root, self._centring = np.sqrt(self._shares), self._shares * fit_intercept
        # Measuring each component against its own columns tells a small effect from rounding,
        # such as is left of rows that all have the same sum.
        if sparse.issparse(X):
            squares = self._shares @ X.multiply(X)
        else:
            squares = np.einsum("i,ij,ij->j", self._shares, X, X)
        sizes = np.sqrt(np.bincount(component, squares) * np.bincount(component))
        sizes[sizes == 0] = 1
        members = Mixture(np.arange(n), component, np.ones(n), len(sizes))
        sums = (X @ np.ones(n))[:, None] if len(sizes) == 1 else mixed_columns(X, members)
        free = self._root[:, None] * (sums - self._centring @ sums) / sizes
        left, singular, right = linalg.svd(free, full_matrices=False, check_finite=False)
        kept = singular > ROUNDING
        self._free, self._to_constants = left[:, kept], (right[kept] / sizes).T / singular[kept]
        self._sums = sums
        basis = np.column_stack([self._root * fit_intercept, self._free])
        target = self._root * (y - self._centring @ y)
        target -= basis @ (basis.T @ target)
        self.resolution = ROUNDING * float(linalg.norm(self._root * y))
        self._parts = (X, self._root, basis, target)
        is_tall = not sparse.issparse(X) and m > n and n <= MAX_COMPRESSED
        self.design: Design = (
            self.factorised if is_tall else ImplicitDesign(*self._parts, squares.sum())
        )
        # Whether the free terms leave nothing but rounding, of X or of y.
        self.exhausted = bool(
            self.design.curvature <= ROUNDING**2 * squares.mean()
            or linalg.norm(target) <= self.resolution
        )

    @cached_property
    def factorised(self) -> Design:
        """The same design, in the form whose `ridge` is quickest."""
        return self.design if sparse.issparse(self._X) else DenseDesign(*self._parts)

    def complete(self, beta: Floats) -> tuple[Floats, float]:
        """Shift β to its best level on each component; return it with the best intercept."""
        component = self._component
        beta = beta - (np.bincount(component, beta) / np.bincount(component))[component]
        residual = self._y - self._X @ beta
        centred = self._root * (residual - self._centring @ residual)
        constants = self._to_constants @ (self._free.T @ centred)
        coef = beta + constants[component]
        return coef, float(self._centring @ (residual - self._sums @ constants))


class DenseDesign:
    """XXᵀ is formed once for every λ, and factorised again whenever the step changes."""

    def __init__(self, X: Floats, root: Floats, basis: Floats, y: Floats) -> None:
        m, n = X.shape
        # Held by columns, so that summing those of a region reads memory in order.
        X = np.multiply(root, X.T, order="C").T
        X = linalg.blas.dgemm(-1.0, basis, basis.T @ X, 1.0, X, overwrite_c=True)
        self.floor = 0.0
        if m > n:  # n rows hold all that matters. The Gram matrix would square the conditioning.
            triangle = np.asarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
            X, y = np.asfortranarray(triangle[:n, :n]), triangle[:n, n]
            self.floor = triangle[n, n] ** 2 / 2
        self._X, self.y = X, y
        self.curvature = float(np.vdot(X.T, X.T)) / n
        self.cost = 0.6 * X.size
        self._step, self._factor = np.nan, np.empty(0)

    @cached_property
    def _gram(self) -> Floats:
        return self._X @ self._X.T

    def forward(self, beta: Floats) -> Floats:
        return self._X @ beta

    def mixed(self, mixture: Mixture) -> Floats:
        return mixed_columns(self._X, mixture)

    def backward(self, r: Floats) -> Floats:
        return r @ self._X

    def ridge(self, b: Floats, step: float, guess: Floats) -> Floats:
        if step != self._step:
            system = step * self._gram
            system.flat[:: len(b) + 1] += 1
            self._factor = linalg.cholesky(system.T, overwrite_a=True, check_finite=False)
            self._step = step
        return linalg.blas.dtrsv(self._factor, linalg.blas.dtrsv(self._factor, b, trans=1))


class ImplicitDesign:
    """X is never copied: weights and projection are applied on the fly, and `ridge` iterates."""

    def __init__(self, X: Any, root: Floats, basis: Floats, y: Floats, total: float) -> None:
        """`total` is the sum of the weighted squares of X."""
        self._X, self._root, self._basis = X, root, basis[:, basis.any(axis=0)]
        self.y, self.floor = y, 0.0
        self.cost = 4.0 * X.nnz if sparse.issparse(X) else 0.5 * X.size
        left = total - float(np.sum(((root * self._basis.T) @ X) ** 2))
        if left < 1e-8 * total:  # The subtraction has cancelled: probe what is left instead.
            probe = self.forward(np.random.default_rng(0).normal(size=X.shape[1]))
            left = float(probe @ probe)
        self.curvature = left / X.shape[1]

    def forward(self, beta: Floats) -> Floats:
        return self._projected(self._root * (self._X @ beta))

    def mixed(self, mixture: Mixture) -> Floats:
        return self._projected(self._root[:, None] * mixed_columns(self._X, mixture))

    def backward(self, r: Floats) -> Floats:
        return (self._root * self._projected(r)) @ self._X

    def ridge(self, b: Floats, step: float, guess: Floats) -> Floats:
        system = LinearOperator(
            (len(b), len(b)), lambda r: r + step * self.forward(self.backward(r)), dtype=float
        )
        return guess + cg(system, b - system @ guess, rtol=1e-3)[0]

    def _projected(self, r: Floats) -> Floats:
        return r - self._basis @ (self._basis.T @ r)


def _worth_densifying(X: Any) -> bool:
    return X.shape[0] * X.shape[1] <= max(MAX_DENSIFIED, 3 * X.nnz)
