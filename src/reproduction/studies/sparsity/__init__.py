"""The paper's experiment on signals with few or many jumps."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="sparsity",
    measure=Call(
        "sparsity.measure:sweep_sparsity", takes=("network", "calibration", "seed", "estimators")
    ),
    stream="sparse",
    keys=("estimator", "sigma", "sparsity"),
    averages=("mse", "fdr", "tdr"),
    judged=True,
    caption="Means (standard errors) by the true number of jumps, with formula weights.",
    figures=(
        Figure(
            name="{graph}_weights",
            draw=Call(
                "sparsity.plot_weights:plot_weights", takes=("network", "weights", "sparsity.sigma")
            ),
            title="the weights",
            topic=Topic.SPARSE,
            caption=(
                "The weights of the three estimators, by rank. The Monte Carlo (MC) sequence is"
                " the 99th percentile of the sorted noise term, scaled to start at Graph-Lasso's"
                " weight. The table gives each sequence at σ = ρ = 1, from the first rank down."
            ),
            in_paper=("caveman", "path"),
        ),
        Figure(
            name="{graph}_mse",
            draw=Call(
                "sparsity.plot:plot_sparsity", takes=("network", "table"), options={"metric": "mse"}
            ),
            title="MSE",
            topic=Topic.SPARSE,
            caption=(
                "Mean squared error against the true number of jumps, with formula weights and"
                " 95% bands. Above the grey line, an estimator is worse than the data themselves."
            ),
            in_paper=("caveman", "path"),
        ),
        Figure(
            name="{graph}_fdr",
            draw=Call(
                "sparsity.plot:plot_sparsity", takes=("network", "table"), options={"metric": "fdr"}
            ),
            title="FDR",
            topic=Topic.SPARSE,
            caption=(
                "False discovery rate against the true number of jumps, with formula weights and"
                " 95% bands: the share of the fit's jumps that are not jumps of the truth. It is 0"
                " for a constant fit."
            ),
            in_paper=("caveman", "path"),
        ),
        Figure(
            name="{graph}_tdr",
            draw=Call(
                "sparsity.plot:plot_sparsity", takes=("network", "table"), options={"metric": "tdr"}
            ),
            title="TDR",
            topic=Topic.SPARSE,
            caption=(
                "True discovery rate against the true number of jumps, with formula weights and"
                " 95% bands: the share of the truth's jumps that the fit has too. It is 0 for a"
                " constant truth."
            ),
            in_paper=("caveman", "path"),
        ),
    ),
)
