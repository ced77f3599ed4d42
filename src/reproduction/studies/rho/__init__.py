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
            summary="rho.summary:summarise",
            caption=(
                "The inverse scaling factor ρ, which says how much noise can gather on one edge,"
                " as each family of graphs doubles in size. A bound holds where the black curve is"
                " below it. A rate (≲) is drawn with the constant 1, so only its slope is to be"
                " compared. The Fiedler value is the least positive eigenvalue of the Laplacian."
                " The slides state no rate for the path or the ring."
            ),
        ),
    ),
)
