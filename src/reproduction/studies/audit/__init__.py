"""The departures of the authors' notebook from the stated method."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="audit",
    measure=Call(
        "audit.measure:measure_audit",
        takes=(
            "network",
            "calibration",
            "seed",
            "estimators",
            "sparsity.sigma",
            "sparsity.amplitude",
        ),
    ),
    stream="sparse",
    keys=("signal", "estimator", "departure"),
    caption=("Means (standard errors) under each departure of the authors' released notebook."),
    figures=(
        Figure(
            name="audit",
            draw=Call("audit.plot:plot_audit", takes=("table",)),
            title="The authors' released notebook",
            topic=Topic.ALGORITHM,
            summary="audit.summary:summarise",
            caption=(
                "The authors' released notebook differs from the stated method in three places."
                " Each is applied alone here, in this project's code, to the first draws of the"
                " sparsity sweep: weights multiplied by n a second time; ρ as a maximum over"
                " nodes; and plain FISTA stopped at a gap of 10⁻⁵, with any difference above 10⁻⁶"
                " called a jump. The first three columns are for truths that have a jump. In the"
                " table, a change is paired with the stated method on the same draws. This"
                " concerns the notebook, which need not be the code behind the published plots."
            ),
        ),
    ),
)
