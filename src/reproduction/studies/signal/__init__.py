"""A user's own signal on their graph."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="signal",
    measure=Call("signal.measure:fit_signal", takes=("network",)),
    keys=("signal",),
    kept={"nodes": "fits/{graph}.csv", "layout": "fits/{graph}.npz"},
    caption="The fits to the measured signals.",
    figures=(
        Figure(
            name="{graph}_signal",
            draw=Call("signal.plot:plot_signal", takes=("layout", "nodes", "table")),
            title="the measured signal",
            topic=Topic.APPLICATIONS,
            summary="real_data.summary:summarise",
            caption=(
                "The signal file, its fit, and the residual. The noise level, the estimator and its"
                " scale all come from the data, and missing values are filled in from the graph."
                " Counts with an exposure are shown as rates."
            ),
        ),
    ),
)
