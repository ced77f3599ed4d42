"""The estimators on infections, as their weights are scaled."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="tuning",
    measure=Call(
        "tuning.measure:sweep_tuning",
        takes=("network", "calibration", "spread", "seed", "estimators"),
    ),
    stream="infection",
    keys=("estimator", "sigma", "alpha"),
    averages=("mse", "fdr", "tdr", "constant"),
    judged=True,
    caption="Means (standard errors) on infections, by the scale of the weights.",
    figures=(
        Figure(
            name="{graph}_tuning",
            draw=Call("tuning.plot:plot_tuning", takes=("network", "table")),
            title="the scale of the weights",
            topic=Topic.INFECTIONS,
            caption=(
                "Left, the error as the weights are scaled by α, with 95% bands. Right, true"
                " against false discoveries along the same path, which compares the estimators at"
                " equal FDR. Values of α at which a fit is constant are left out on the right."
            ),
        ),
    ),
)
