"""Tests of each edge beside the jumps of the fits, on the noise sweep's infections."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="boundaries",
    measure=Call(
        "boundaries.measure:measure_boundaries",
        takes=("network", "spread", "seed"),
        options={"level": 0.1},
    ),
    rests_on="noise",
    stream="infection",
    keys=("estimator", "sigma"),
    judged=True,
    caption="Means (standard errors) of the discovery rates of fits and of tests, by noise level.",
    figures=(
        Figure(
            name="{graph}_boundaries",
            draw=Call("boundaries.plot:plot_boundaries", takes=("network", "table")),
            summary="boundaries.summary:summarise",
            title="fits and tests, as the noise grows",
            topic=Topic.BOUNDARIES,
            caption=(
                "Where does an infection end? FDR is the share of the reported edges that are"
                " false, and TDR the share of the true boundaries that are reported, with 95%"
                " bands. The fits report their jumps: the paper's three have the weights of least"
                " true error, and the adaptive one tunes itself. The two tests aim at the nominal"
                " FDR. Benjamini–Hochberg's is told σ and sees each difference alone;"
                " find_boundaries is not told σ, and also looks round each edge. Reporting every"
                " edge has the FDR of chance, and reporting none has FDR 0."
            ),
        ),
    ),
)
