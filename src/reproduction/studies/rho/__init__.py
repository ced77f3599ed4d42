"""The inverse scaling factor on growing graphs."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="rho",
    measure=Call("rho.measure:measure_rho"),
    per_graph=False,
    keys=("family", "n"),
    judged=True,
    caption="The inverse scaling factor.",
    figures=(
        Figure(
            name="theory_rho",
            draw=Call("rho.plot:plot_rho", takes=("table",)),
            title="The inverse scaling factor",
            topic=Topic.THEOREM,
            caption=(
                "The inverse scaling factor ρ, in the Euclidean norm, as each family of graphs"
                " doubles in size. A rate is drawn with the constant 1, so only its slope is to be"
                " compared. The slides state no rate for the path or the ring."
            ),
        ),
    ),
)
