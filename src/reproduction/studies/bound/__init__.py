"""The oracle inequality against simulation."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="bound",
    measure=Call("bound.measure:measure_bound", takes=("network", "calibration", "seed")),
    stream="theory",
    keys=("bound", "weights", "signal", "sparsity"),
    judged=True,
    caption="Quantiles of the error and brackets on its bounds, over the noise variance.",
    figures=(
        Figure(
            name="theory_bound",
            draw=Call("bound.plot:plot_bound", takes=("table",)),
            title="The oracle inequality",
            topic=Topic.THEOREM,
            summary="bound.summary:summarise",
            caption=(
                "Graph-Slope's error on fixed signals under fresh noise, against the bound that"
                " the theorem gives for each signal. The top row is the size of the bound: above"
                " the grey line it allows more error than the raw data have. In the other rows"
                " each error is divided by its own bound, so the inequality holds below the dashed"
                " line. The last row is for the simplified inequality, with its constant 48. A"
                " bound is known only within a bracket. The marker takes its lower end, which can"
                " confirm it, and the whisker runs to its upper end, which can refute it. Signals"
                " of 8σ are the paper's. The bursts and the roughest signal are of 1000σ, and are"
                " built to be hard."
            ),
        ),
    ),
)
