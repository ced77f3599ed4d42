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
            summary="sparsity.summary:summarise_weights",
            caption=(
                "The weight λⱼ that each estimator puts on the j-th largest jump. All three start"
                " from the same weight, so Graph-Slope's penalty is the smaller one as well as"
                " having another shape. The Monte Carlo (MC) sequence follows the 99th percentile"
                " of the sorted noise on the edges."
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
            summary="sparsity.summary:summarise",
            caption=(
                "The mean squared error (MSE) against the true number of jumps s, with the"
                " paper's formula weights and 95% bands. The axes are logarithmic, so that sparse"
                " signals can be seen. Above the grey line, an estimator is further from the truth"
                " than the raw data are. The lower panel divides each error by Graph-Lasso's. A"
                " curve runs straight across values of s that the graph does not allow."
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
            summary="sparsity.summary:summarise",
            caption=(
                "The false discovery rate (FDR), which is the share of a fit's jumps that the"
                " truth lacks, against the true number of jumps s, with formula weights and 95%"
                " bands. Lower is better. The grey line is chance: the FDR of calling every edge a"
                " jump. A constant fit has FDR 0, so read this beside the TDR."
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
            summary="sparsity.summary:summarise",
            caption=(
                "The true discovery rate (TDR), which is the share of the truth's jumps that a"
                " fit has too, against the true number of jumps s, with formula weights and 95%"
                " bands. Higher is better, but calling every edge a jump gives 1, so read this"
                " beside the FDR. Constant signals have no jump to find, and are left out."
            ),
            in_paper=("caveman", "path"),
        ),
    ),
)
