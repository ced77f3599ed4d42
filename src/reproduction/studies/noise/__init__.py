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
    averages=("mse", "fdr", "tdr"),
    judged=True,
    caption="Means (standard errors) on infections, by noise level.",
    figures=(
        Figure(
            name="{graph}_noise",
            draw=Call("noise.plot:plot_noise", takes=("network", "table")),
            title="the noise level",
            topic=Topic.INFECTIONS,
            caption=(
                "The metrics on 0/1 infections as the noise grows, with 95% bands and a row for"
                " each tuning: the formula weights, the scale of least true MSE (the oracle), and"
                " the scale that SURE picks from the data alone, with σ unknown. The estimators"
                " share their draws, so they can differ reliably where bands overlap. FDR falls at"
                " high noise because a constant fit has FDR 0."
            ),
        ),
    ),
)
