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
    averages=("mse", "fdr", "tdr", "constant", "chance_fdr"),
    judged=True,
    caption="Means (standard errors) on infections, by the scale of the weights.",
    figures=(
        Figure(
            name="{graph}_tuning",
            draw=Call("tuning.plot:plot_tuning", takes=("network", "table", "weights")),
            title="the scale of the weights",
            topic=Topic.INFECTIONS,
            summary="tuning.summary:summarise",
            caption=(
                "What the size of the penalty does, on infections. The scale α takes the place of"
                " ρ in the formula weights, so the dotted line is the paper's formula. On the left"
                " is the error, with 95% bands. On the right, along the same path, is the share of"
                " true jumps found (TDR) against the share of found jumps that are false (FDR). Up"
                " and to the left is better, and the grey line is chance. Values of α at which"
                " some fit is constant are left out on the right."
            ),
        ),
    ),
)
