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
            caption=(
                "Measured data, denoised with nothing tuned by hand: σ, the estimator and its"
                " scale all come from the data. The MRI slice is interpolated and has no"
                " independent noise of its own, so Gaussian noise is added. The counties' rates of"
                " sudden infant death are weighted by their births, in thousands."
            ),
        ),
    ),
)
