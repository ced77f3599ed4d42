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
                "What the two penalties do to a vector, with the same largest weight. The grey"
                " band is the weight at each rank. Soft-thresholding, behind Graph-Lasso, moves"
                " every entry towards 0 by the same amount. The proximal operator of the sorted-ℓ1"
                " norm, behind Graph-Slope, moves small entries less, and ties entries of similar"
                " size."
            ),
        ),
    ),
)
