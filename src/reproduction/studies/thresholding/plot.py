"""What the two penalties do to a vector: their proximal operators."""

import numpy as np
from matplotlib.figure import Figure

from graph_slope.norm import sorted_l1_prox
from graph_slope.plotting.style import GREY, PAGE, new_figure, styled
from reproduction.catalogue.estimators import ESTIMATORS


@styled()
def plot_thresholding() -> Figure:
    # Three entries are close, to show the sorted-ℓ1 prox tying them.
    v = np.array([4.0, -3.2, 2.62, 2.56, 2.5, -1.9, 1.6, 1.35, -1.1, 0.6, -0.35, 0.15])
    ranks = np.arange(1, len(v) + 1)
    decreasing = np.linspace(2, 0.5, len(v))
    panels = [
        ("lasso", np.full(len(v), decreasing[0]), r"Soft-thresholding: the prox of $\ell_1$"),
        ("slope", decreasing, r"The prox of sorted $\ell_1$"),
    ]
    figure = new_figure(PAGE, 2.6)
    for (name, w, title), axes in zip(panels, figure.subplots(1, 2, sharey=True), strict=True):
        look = ESTIMATORS[name]
        axes.stairs(
            w, np.r_[0, ranks] + 0.5, baseline=-w, fill=True, color="#e8e8e8", label=r"$\pm w_j$"
        )
        axes.axhline(0, color=GREY, linewidth=0.5)
        output = sorted_l1_prox(v, w)
        axes.vlines(ranks, output, v, color=GREY, linewidth=0.6)
        axes.plot(ranks, v, "o", color="black", mfc="white", mew=0.7, ms=4, label="input $v$")
        axes.plot(ranks, output, look.marker, color=look.color, ms=4, label="output")
        axes.set(title=title, xlabel="rank $j$ of $|v|$", ylabel="value", xticks=ranks)
        axes.legend(loc="upper right", ncols=3, handlelength=1.2)
        axes.label_outer()
    return figure
