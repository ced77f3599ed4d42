"""Fits beside their least-squares refits."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="debiasing",
    measure=Call(
        "debiasing.measure:sweep_debiasing",
        takes=("network", "calibration", "spread", "seed", "estimators"),
    ),
    stream="infection",
    keys=("estimator", "sigma", "alpha"),
    averages=("mse", "height", "mse_refit", "height_refit"),
    caption="Means (standard errors) of the fits and their refits, by the weights' scale.",
    figures=(
        Figure(
            name="debiasing",
            draw=Call("debiasing.plot:plot_debiasing", takes=("network", "table")),
            title="Refitting the jumps",
            topic=Topic.APPLICATIONS,
            caption=(
                "Fits to infections (filled markers) and their least-squares refits on the"
                " solution's face (open markers), as the weights are scaled by α, with 95% bands."
                " Left, the share of the true jumps' height that is kept. Right, the error."
            ),
        ),
    ),
)
