"""Set-up that depends on a graph alone, kept for as long as the graph lives."""

from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from graph_slope.graph.core import Graph

Result = TypeVar("Result")


def once_per_graph(prepare: Callable[[Graph], Result]) -> Callable[[Graph], Result]:
    """The result must not refer to the graph, or neither would ever be freed."""
    results: WeakKeyDictionary[Graph, Result] = WeakKeyDictionary()

    def remembered(graph: Graph) -> Result:
        if graph not in results:
            results[graph] = prepare(graph)
        return results[graph]

    return remembered
