"""One infection on a map, with the oracle-tuned fits."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="infection",
    measure=Call(
        "example.measure:fit_example", takes=("name", "network", "spread", "seed", "estimators")
    ),
    keys=("estimator", "sigma", "tuning"),
    kept={"signals": "replicates/{graph}/infection.parquet"},
    judged=True,
    caption="The oracle-tuned fits to one infection.",
    figures=(
        Figure(
            name="{graph}_infection",
            draw=Call("example.plot:plot_example", takes=("network", "signals", "table")),
            title="one infection",
            topic=Topic.INFECTIONS,
            summary="example.summary:summarise",
            caption=(
                "One infection, its noisy observation, and two fits, on one colour scale. Each"
                " fit has the weights of least true error (MSE), as in the paper. TDR is the share"
                " of the true jumps that a fit finds, and FDR the share of its jumps that are"
                " false: compare that with the FDR of calling every edge a jump. This is a single"
                " draw, and the verdicts rest on several."
            ),
            in_paper=("paris",),
        ),
    ),
)
