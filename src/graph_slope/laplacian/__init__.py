"""Linear systems in a graph's Laplacian, in time and memory that stay bounded on any graph."""

from graph_slope.laplacian.smoother import Smoother
from graph_slope.laplacian.system import BLOCK, LaplacianSystem

__all__ = ["BLOCK", "LaplacianSystem", "Smoother"]
