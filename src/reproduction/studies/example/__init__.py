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
            caption=(
                "One draw: the truth, the data, and each estimator's fit, with its scores. An"
                " oracle-tuned fit has the scale of the least true MSE, which no user can choose."
            ),
            in_paper=("path",),
        ),
    ),
)
