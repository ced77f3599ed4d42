"""The oracle inequality on a graph so large that its bound is below σ²."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="large_bound",
    measure=Call("large_bound.measure:measure_large_bound", takes=("seed",)),
    per_graph=False,
    stream="large_bound",
    keys=("signal",),
    judged=True,
    caption="Quantiles of the error and brackets on its bound, over the noise variance.",
    figures=(
        Figure(
            name="theory_large",
            draw=Call("large_bound.plot:plot_large_bound", takes=("table",)),
            summary="large_bound.summary:summarise",
            title="The oracle inequality on a large graph",
            topic=Topic.THEOREM,
            caption=(
                "Graph-Slope's error with the theorem's weights, beside the oracle inequality's"
                " bound and the errors of two trivial fits. The truth is one node raised by 1000σ,"
                " at a corner or on a side of the grid. The bound is known only to lie within its"
                " bar. It says something where it is to the left of both trivial fits, and it is"
                " confirmed where Graph-Slope is to the left of it."
            ),
        ),
    ),
)
