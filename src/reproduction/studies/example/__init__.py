"""One draw, with each estimator's fit."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="example",
    measure=Call(
        "example.measure:fit_example", takes=("name", "network", "calibration", "spread", "seed")
    ),
    keys=("estimator", "sigma", "tuning"),
    kept={"signals": "replicates/{graph}/example.parquet"},
    instead_of_spread="free_edges",
    caption="The fits in the example figures.",
    figures=(
        Figure(
            name="{graph}_example",
            draw=Call("example.plot:plot_example", takes=("network", "signals", "table")),
            title="an example",
            topic=Topic.SPARSE,
            summary="example.summary:summarise",
            caption=(
                "One draw: the truth, the data, and each estimator's fit. MSE is its mean squared"
                " error, FDR the share of its jumps that are false, and TDR the share of the true"
                " jumps that it finds. An oracle-tuned fit has the weights of least true error,"
                " which no user can choose."
            ),
            in_paper=("path",),
        ),
    ),
)
