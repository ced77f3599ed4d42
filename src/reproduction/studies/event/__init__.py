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
            summary="event.summary:summarise",
            caption=(
                "How often the weights dominate the noise, which the theorem needs with"
                " probability at least ½. The event is that ‖D⁺ε‖*_λ, the penalty's dual norm of"
                " the noise on the edges, is at most ½ after division by √n or by n. The upper"
                " bars follow the slides, whose Monte Carlo weights are built on the same √n"
                " scale. The lower bars use the scale that the objective's 1/(2n) requires. The"
                " last three are the weights of the paper's figures, for which the slides claim"
                " nothing. The noise is independent of the draws behind the weights, and the grey"
                " lines are exact 95% intervals."
            ),
        ),
    ),
)
