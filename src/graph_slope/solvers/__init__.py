"""Solvers for Graph-Lasso and Graph-Slope."""

from graph_slope.solvers.fit import Fit
from graph_slope.solvers.interface import compile_kernels, solve
from graph_slope.solvers.minimising import minimise

__all__ = ["Fit", "compile_kernels", "minimise", "solve"]
