"""The paper's headline: log(2ep/s) for each jump, against log p."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="rate",
    measure=Call("rate.measure:measure_rate", takes=("seed",)),
    per_graph=False,
    stream="rate",
    keys=("family", "estimator", "p", "sparsity"),
    judged=True,
    caption="Means (standard errors) of the error for each jump, on strong and isolated spikes.",
    figures=(
        Figure(
            name="theory_rate",
            draw=Call("rate.plot:plot_rate", takes=("table",)),
            summary="rate.summary:summarise",
            title="The rate",
            topic=Topic.THEOREM,
            caption=(
                "What each jump adds to the squared error, in units of σ²ρ², with 95% bands. In"
                " the top row the number of jumps s grows on the largest graph. In the bottom row"
                " the graph grows, and a quarter of its p edges jump. If the paper is right,"
                " Graph-Slope's cost falls in the top row and is flat in the bottom row, while"
                " Graph-Lasso's is flat and then rises. The broad grey lines are those two rates,"
                " each times one constant fitted to the column. Every weight is σρ√(2ℓ)/n, where ℓ"
                " is log p for Graph-Lasso, log(2ep/s) for Graph-Lasso told s, and log(2p/j) at"
                " rank j for Graph-Slope. The signals are strong, isolated spikes, whose error is"
                " mostly the bias of the penalty. Oracle-tuned Graph-Lasso takes the weight of"
                " least true error, which no user can do."
            ),
        ),
    ),
)
