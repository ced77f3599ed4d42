"""The scikit-learn estimators."""

import warnings
from collections.abc import Hashable, Sequence
from numbers import Integral
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from graph_slope._inputs.arguments import Values
from graph_slope._inputs.frames import column_names
from graph_slope._inputs.numbers import as_floats, require
from graph_slope.errors import ConvergenceWarning
from graph_slope.graph import Graph, GraphLike
from graph_slope.norm import as_sequence
from graph_slope.regression.certificate import Certifier
from graph_slope.regression.features import in_column_order, weighted_graph
from graph_slope.regression.parameters import as_alphas, as_sample_weights, check_parameters
from graph_slope.regression.problem import Regression, Solution
from graph_slope.typing import Floats
from graph_slope.weights import slope_weights

try:
    from sklearn import exceptions
    from sklearn.base import BaseEstimator, RegressorMixin
    from sklearn.model_selection import check_cv
    from sklearn.utils.validation import check_is_fitted, validate_data

    from graph_slope.regression.validation_path import Fold, PathSettings, automatic_alphas, walk
except ImportError as error:
    raise ImportError(
        "the regressors need scikit-learn 1.6 or later: pip install scikit-learn"
    ) from error


class _NotConverged(ConvergenceWarning, exceptions.ConvergenceWarning):  # type: ignore[misc]
    """A filter on either library's warning catches this one."""


class _GraphRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    def predict(self, X: Any) -> Floats:
        check_is_fitted(self, "coef_")
        names = column_names(X)
        X = validate_data(self, X, accept_sparse=("csr", "csc"), reset=False)
        # scikit-learn compares the names only if they are strings.
        if names and self._columns and names != self._columns:
            raise ValueError("X must have the columns that it had in fit, in the same order")
        return X @ self.coef_ + self.intercept_

    def _checked(self, X: Any, y: Any, weights: Any) -> tuple[Graph, tuple[Any, Floats, Floats]]:
        check_parameters(vars(self))
        self._columns = column_names(X)
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64, y_numeric=True)
        m, n = X.shape
        graph = weighted_graph(self.graph, n, self.edge_weights)
        graph = in_column_order(self.graph, graph, n, self._columns, self.features)
        return graph, (X, as_floats(y, "y"), as_sample_weights(weights, m))

    def _adopt(self, graph: Graph, solution: Solution) -> Self:
        self.coef_, self.intercept_ = solution.coef, solution.intercept
        self.dual_gap_, self.n_iter_ = solution.gap, solution.iterations
        self.regions_ = graph.components(graph.differences(solution.coef) == 0)
        if not solution.converged:
            message = f"the gap is {solution.gap:.3g} after {self.max_iter} iterations"
            warnings.warn(f"{message}: raise max_iter or tol", _NotConverged, stacklevel=3)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class GraphSlopeRegressor(_GraphRegressor):
    """Minimise 1/(2m) ‖y − Xβ − b‖² + Σ_j λ_j |c ⊙ Dᵀβ|_(j) over β and the intercept b.

    Args:
        graph: a node per feature. None is a path.
        lambdas: one number for Graph-Lasso, or a non-increasing one per edge for Graph-Slope.
        edge_weights: c, in any form that `solve` takes, or False for none. By default a `Graph`
            keeps its own, and any other graph that has weights is refused.
        features: the node of each column of X; by default the columns' names.
        fit_intercept: whether to fit b, which is otherwise 0.
        tol: the duality gap to reach, as a fraction of the objective.
        max_iter: the most iterations to take.
        warm_start: whether to start from the previous fit.

    Attributes:
        coef_: β, in the order of X's columns, exactly constant on each region.
        intercept_: b.
        regions_: the region of each feature.
        dual_gap_: how far, at most, the objective is above its minimum.
        n_iter_: the iterations taken.
    """

    def __init__(
        self,
        graph: "GraphLike | None" = None,
        lambdas: ArrayLike = 0.01,
        *,
        edge_weights: Values | Literal[False] | None = None,
        features: Sequence[Hashable] | None = None,
        fit_intercept: bool = True,
        tol: float = 1e-6,
        max_iter: int = 20_000,
        warm_start: bool = False,
    ) -> None:
        self.graph = graph
        self.lambdas = lambdas
        self.edge_weights = edge_weights
        self.features = features
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.max_iter = max_iter
        self.warm_start = warm_start

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to a dense or sparse X. A sample of weight k counts as k copies of it."""
        graph, data = self._checked(X, y, sample_weight)
        lambdas = as_sequence(self.lambdas, graph.n_edges, "lambdas")
        start = getattr(self, "_last", None) if self.warm_start else None
        if start and (len(start.point), len(start.fit.dual)) != (graph.n_nodes, graph.n_edges):
            start = None
        problem = Regression(Certifier(graph), *data, self.fit_intercept)
        solution = problem.solve(lambdas, self.tol, self.max_iter, start)
        self._last = solution.last
        return self._adopt(graph, solution)


class GraphSlopeRegressorCV(_GraphRegressor):
    """`GraphSlopeRegressor` with λ = α·shape, for the α of least cross-validated squared error.

    Args:
        graph: a node per feature. None is a path.
        shape: "slope" for √log(p/j) scaled to start at 1, "lasso" for ones, or a value per edge.
        edge_weights, features: as in `GraphSlopeRegressor`.
        alphas: the α to try, or how many to spread over three decades, down from one that makes β
            constant. By default they fall for three decades, and then while the error does.
        cv: the number of folds (5 by default), a scikit-learn splitter, or (train, test) pairs.
        fit_intercept: whether to fit an intercept.
        tol: the duality gap of the final fit, as a fraction of the objective.
        path_tol: the same for the fits to the folds.
        max_iter: the most iterations to take in each fit.
        n_jobs: how many folds to fit at a time, as in scikit-learn. It changes no result.

    Attributes:
        alpha_, lambdas_: the chosen α, and α·shape.
        alphas_: the α that were tried, in decreasing order.
        mse_path_: the held-out errors, a row per α and a column per fold.
        coef_, intercept_, regions_, dual_gap_, n_iter_: those of the fit to all samples.
    """

    def __init__(
        self,
        graph: "GraphLike | None" = None,
        shape: str | ArrayLike = "slope",
        *,
        edge_weights: Values | Literal[False] | None = None,
        features: Sequence[Hashable] | None = None,
        alphas: int | ArrayLike | None = None,
        cv: Any = None,
        fit_intercept: bool = True,
        tol: float = 1e-6,
        path_tol: float = 1e-3,
        max_iter: int = 20_000,
        n_jobs: int | None = None,
    ) -> None:
        self.graph = graph
        self.shape = shape
        self.alphas = alphas
        self.cv = cv
        self.edge_weights = edge_weights
        self.features = features
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.path_tol = path_tol
        self.max_iter = max_iter
        self.n_jobs = n_jobs

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Choose α, then fit all samples. Weights also weigh the errors; `groups` go to `cv`."""
        graph, data = self._checked(X, y, sample_weight)
        shape, certifier = self._sequence(graph), Certifier(graph)
        problem = Regression(certifier, *data, self.fit_intercept)
        splits = check_cv(self.cv).split(*data[:2], groups)
        folds = [Fold(certifier, data, train, test, self.fit_intercept) for train, test in splits]
        if self.alphas is None or isinstance(self.alphas, Integral):
            count = None if self.alphas is None else int(self.alphas)
            alphas = automatic_alphas(problem.flattening_scale(shape) or 1.0, count)
        else:
            alphas = as_alphas(self.alphas)
        settings = PathSettings(shape, self.path_tol, self.max_iter)
        errors, best = walk(folds, alphas, settings, self.n_jobs, stop=self.alphas is None)
        if not all(fold.converged for fold in folds):
            message = "some fits to the folds did not converge: raise max_iter or path_tol"
            warnings.warn(message, _NotConverged, stacklevel=2)
        self.alphas_, self.mse_path_ = alphas[: len(errors)], errors
        self.alpha_ = float(alphas[best])
        self.lambdas_ = self.alpha_ * shape
        start = folds[0].starts[best]
        return self._adopt(graph, problem.solve(self.lambdas_, self.tol, self.max_iter, start))

    def _sequence(self, graph: Graph) -> Floats:
        if not isinstance(self.shape, str):
            shape = as_sequence(self.shape, graph.n_edges, "shape")
            require(shape[:1] > 0, shape, "shape", "> 0 at its start")
            return shape
        if self.shape == "lasso" or graph.n_edges < 2:
            return np.ones(graph.n_edges)
        shape = slope_weights(graph, sigma=1, rho=1)
        return shape / shape[0]
