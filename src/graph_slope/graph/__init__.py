"""The graph, what it guarantees, and how the objects that users hold become one."""

from graph_slope.graph.conversion import GraphLike, as_graph
from graph_slope.graph.core import Graph
from graph_slope.graph.edges import ParallelEdges

__all__ = ["Graph", "GraphLike", "ParallelEdges", "as_graph"]
