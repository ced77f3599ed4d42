"""An illustration of the two penalties."""

from reproduction.catalogue.study import Call, Figure, Study, Topic

STUDY = Study(
    name="thresholding",
    per_graph=False,
    figures=(
        Figure(
            name="thresholding",
            draw=Call("thresholding.plot:plot_thresholding"),
            title="Two proximal operators",
            topic=Topic.ALGORITHM,
            caption=(
                "Soft-thresholding beside the prox of the sorted-ℓ1 norm, with the same largest"
                " weight. The latter shrinks small entries less, and ties entries of similar size."
            ),
        ),
    ),
)
