from graph_slope.regression.estimators import GraphSlopeRegressorCV
from reproduction.compiling import GRAPH, NOISE, Y


def compile_kernels() -> None:
    GraphSlopeRegressorCV(GRAPH, "lasso", cv=2).fit(NOISE, NOISE @ Y)
