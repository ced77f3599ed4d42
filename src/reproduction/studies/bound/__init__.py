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
            caption=(
                "The error's quantile at 1 − 2δ for fixed signals under fresh noise. Top and"
                " middle, beside the oracle inequality's bound, with the theorem's weights and the"
                " theory's Monte Carlo weights. The bound depends on κ, so it is known only to lie"
                " between a dashed line and the dotted one: an error under the dashed line of its"
                " own colour confirms it, and one over the dotted line refutes it. Bottom, the"
                " error over the largest value that the simplified bound can have, so that a ratio"
                " above 1 refutes it. The signals have the paper's amplitude, or are strong enough"
                " to survive the penalty. The star is the top eigenvector of the Laplacian at that"
                " strength, built to be the hardest case. The table's errors and bounds are in"
                " units of σ²."
            ),
        ),
    ),
)
