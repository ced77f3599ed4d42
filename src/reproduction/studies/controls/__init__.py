"""The sparsity sweep by band of sparsity, beside two controls."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="controls",
    measure=Call("controls.measure:measure_controls"),
    rests_on="sparsity",
    keys=("band", "estimator", "sigma"),
    caption="Means (standard errors) by band of sparsity, with formula weights and the controls.",
    figures=(
        Figure(
            name="{graph}_controls",
            draw=Call("controls.plot:plot_controls", takes=("network", "table")),
            summary="controls.summary:summarise",
            title="beside the controls",
            topic=Topic.SPARSE,
            caption=(
                "The paper's three estimators beside two controls, within bands of the true number"
                " of jumps s, with 95% intervals. Matched Graph-Lasso has the mean of Graph-Slope's"
                " weights, so it shows how much of Graph-Slope's gain is merely a smaller penalty."
                " The raw data call every edge a jump. FDR is the share of a fit's jumps that are"
                " false, and TDR the share of the true jumps that it finds."
            ),
        ),
    ),
)
