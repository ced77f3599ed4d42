"""Measured data that the dependencies ship."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

_KEPT = {
    f"{name}_{part}": f"fits/real_data/{name}.{suffix}"
    for name in ("mri", "north_carolina")
    for part, suffix in (("layout", "npz"), ("nodes", "csv"))
}

STUDY = Study(
    name="real_data",
    measure=Call("real_data.measure:fit_real_data"),
    per_graph=False,
    keys=("data",),
    kept=_KEPT,
    caption="The fits to measured data.",
    figures=(
        Figure(
            name="real_data",
            draw=Call("real_data.plot:plot_real_data", takes=("table", *_KEPT)),
            title="Measured data",
            topic=Topic.APPLICATIONS,
            summary="real_data.summary:summarise",
            caption=(
                "Measured data beside two fits, with nothing tuned by hand: Graph-Slope's, and the"
                " default's, which picks its estimator by estimated risk. The residual is the"
                " default's. The MRI slice is interpolated and has no independent noise of its own,"
                " so Gaussian noise is added. The counties' sudden infant deaths are fitted as"
                " Poisson counts, with the births as their exposure, and are shown as rates."
            ),
        ),
    ),
)
