"""How fast the solvers close the duality gap."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="convergence",
    measure=Call(
        "convergence.measure:measure_convergence",
        takes=("network", "calibration", "spread", "seed"),
    ),
    stream="infection",
    verified=False,  # Rounding may send the iterates another way to the same solution.
    keys=("solver", "sigma", "iteration"),
    caption="The relative duality gap by iteration.",
    figures=(
        Figure(
            name="solver_convergence",
            draw=Call("convergence.plot:plot_convergence", takes=("table",)),
            title="Convergence",
            topic=Topic.ALGORITHM,
            summary="convergence.summary:summarise",
            caption=(
                "The duality gap, over the objective of the best constant, for forward-backward"
                " and FISTA on the dual and for the library's default, a preconditioned ADMM whose"
                " gap is taken at its fused fit. Curves end at 10⁻¹². Iterations differ in cost"
                " between solvers, so this is no comparison of time."
            ),
        ),
    ),
)
