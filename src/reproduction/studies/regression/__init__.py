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
            caption=(
                "The error in an infection recovered from m < n noisy Gaussian measurements, with"
                " 95% bands. Each estimator is tuned by cross-validation, without the truth."
            ),
        ),
    ),
)
