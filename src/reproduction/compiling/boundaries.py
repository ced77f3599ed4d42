from graph_slope.boundaries import find_boundaries
from reproduction.compiling import GRAPH, Y


def compile_kernels() -> None:
    find_boundaries(GRAPH, Y)
