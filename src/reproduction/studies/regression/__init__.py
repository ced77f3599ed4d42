"""Recovery from fewer measurements than there are nodes."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="regression",
    measure=Call("regression.measure:sweep_regression", takes=("network", "spread", "seed")),
    stream="measurements",
    keys=("estimator", "sigma", "measurements"),
    averages=("mse",),
    caption="Means (standard errors) of the coefficients' error, by measurements.",
    figures=(
        Figure(
            name="regression",
            draw=Call("regression.plot:plot_regression", takes=("network", "table")),
            title="Regression from few measurements",
            topic=Topic.APPLICATIONS,
            summary="regression.summary:summarise",
            caption=(
                "The mean squared error (MSE) of an infection that is recovered from m noisy"
                " Gaussian measurements, fewer than there are nodes, with 95% bands. Each"
                " estimator is tuned by cross-validation, without the truth. Ridge regression is"
                " the baseline that ignores the graph."
            ),
        ),
    ),
)
