from graph_slope.tuning import denoise
from reproduction.compiling import GRAPH, Y


def compile_kernels() -> None:
    denoise(GRAPH, Y, estimator="adaptive", progress=False)
