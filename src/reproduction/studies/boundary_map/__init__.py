"""One infection's boundaries on a map: true, found and false."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="boundary_map",
    measure=Call("boundary_map.measure:find_example", takes=("network", "spread", "seed")),
    stream="infection",
    keys=("estimator", "sigma"),
    kept={"edges": "replicates/{graph}/boundary_map.parquet"},
    caption="The edges that a fit and two tests report on one infection.",
    figures=(
        Figure(
            name="{graph}_boundary_map",
            draw=Call("boundary_map.plot:plot_boundary_map", takes=("network", "edges", "table")),
            summary="boundary_map.summary:summarise",
            title="one infection's boundaries",
            topic=Topic.BOUNDARIES,
            caption=(
                "The edges between infected and healthy nodes, and those that three methods report"
                " from one noisy observation. Graph-Slope reports the jumps of its fit of least"
                " true error. The two tests aim at the nominal FDR, and only Benjamini–Hochberg's"
                " is told σ. This is a single draw, and the verdicts rest on several."
            ),
        ),
    ),
)
