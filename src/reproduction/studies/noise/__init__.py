"""The estimators on infections, as the noise grows."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="noise",
    measure=Call(
        "noise.measure:sweep_noise",
        takes=("network", "calibration", "spread", "seed", "estimators"),
    ),
    stream="infection",
    keys=("estimator", "sigma", "tuning"),
    averages=("mse", "fdr", "tdr", "chance_fdr"),
    judged=True,
    caption="Means (standard errors) on infections, by noise level.",
    figures=(
        Figure(
            name="{graph}_noise",
            draw=Call("noise.plot:plot_noise", takes=("network", "table")),
            title="the noise level",
            topic=Topic.INFECTIONS,
            summary="noise.summary:summarise",
            caption=(
                "The error and the discoveries on infections, whose jumps are 1, as the noise"
                " grows, with 95% bands. Each row chooses the scale of the weights in its own way:"
                " by the paper's formula, by the least true error (the oracle, which no user has),"
                " or from the data alone with σ unknown. FDR is the share of a fit's jumps that"
                " are false, and TDR the share of the true jumps that it finds. The grey lines are"
                " the raw data, which call every edge a jump. FDR can fall at high noise because a"
                " constant fit has FDR 0. The estimators share their draws, so they can differ"
                " reliably where their bands overlap."
            ),
        ),
    ),
)
