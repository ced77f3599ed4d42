"""Solvers for Graph-Lasso and Graph-Slope."""

from graph_slope.solvers.fit import Fit
from graph_slope.solvers.interface import compile_kernels, solve

__all__ = ["Fit", "compile_kernels", "solve"]
