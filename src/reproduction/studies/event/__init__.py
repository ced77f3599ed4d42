"""The event on which the theorem rests."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="event",
    measure=Call("event.measure:measure_event", takes=("network", "calibration", "seed")),
    stream="theory",
    keys=("weights", "normalisation"),
    judged=True,
    caption="The draws in which the theorem's event held.",
    figures=(
        Figure(
            name="theory_event",
            draw=Call("event.plot:plot_event", takes=("table",)),
            title="The theorem's event",
            topic=Topic.THEOREM,
            caption=(
                "How often the dual norm of D⁺ε is at most ½ after division by n, which the"
                " objective's 1/(2n) calls for, or by √n, as the slides write it. The theorem"
                " needs a probability of at least ½. The first three sequences come from the"
                " theory, and the last three are those used in the figures. The noise is"
                " independent of the draws behind the Monte Carlo (MC) weights. Grey lines are"
                " exact 95% intervals, and the table gives the median of the divided norm."
            ),
        ),
    ),
)
