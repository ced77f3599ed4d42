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
            summary="debiasing.summary:summarise",
            caption=(
                "What refitting does on infections. The penalty shrinks the jumps of a fit"
                " (filled markers), and a least-squares refit that keeps its regions and its ties"
                " restores them (open markers). On the left is the share of the true jumps' height"
                " that is kept, and on the right the error, with 95% bands. The scale α takes the"
                " place of ρ in the formula weights."
            ),
        ),
    ),
)
