"""Every estimator: its name, its fit, its look and the studies that it takes part in."""

from dataclasses import dataclass
from typing import Any

TUNING_TITLES = {
    "formula": "formula weights",
    "oracle": "oracle-tuned",
    "sure": "SURE-tuned",
    "own": "self-tuned",
}


@dataclass(frozen=True, kw_only=True)
class Estimator:
    """An estimator.

    Attributes:
        fit: a function (draw, calibration, estimator, alpha, near) → `Fitted`, as
            "module:function". Empty for an estimator that its study fits by itself.
        studies: those that fit it, and that an edit to its fit therefore reruns.
        tunings: the only ways in which its α can be chosen; if there are none, any way will do.
            Under "own" the fit tunes itself, and is given NaN for α.
        in_paper: whether the paper's own figures show it.
    """

    label: str
    color: str
    linestyle: Any
    marker: str
    fit: str = ""
    studies: tuple[str, ...] = ()
    tunings: tuple[str, ...] = ()
    in_paper: bool = False


_PENALISED = "reproduction.simulation.estimators:penalised"
_SWEEPS = ("sparsity", "noise", "tuning", "example")

# In the order of every legend. The colours are Okabe and Ito's, which colour-blind readers can
# tell apart; the dashes serve in greyscale.
ESTIMATORS = {
    "lasso": Estimator(
        label="Graph-Lasso",
        color="#0072B2",
        linestyle="-",
        marker="o",
        fit=_PENALISED,
        studies=(*_SWEEPS, "infection", "debiasing", "audit"),
        in_paper=True,
    ),
    "slope": Estimator(
        label="Graph-Slope",
        color="#D55E00",
        linestyle=(0, (4, 1.2)),
        marker="s",
        fit=_PENALISED,
        studies=(*_SWEEPS, "infection", "debiasing", "audit"),
        in_paper=True,
    ),
    "slope_mc": Estimator(
        label="Graph-Slope (MC)",
        color="#009E73",
        linestyle=(0, (4, 1, 1, 1)),
        marker="^",
        fit=_PENALISED,
        studies=_SWEEPS,
        in_paper=True,
    ),
    "lasso_matched": Estimator(
        label="matched Graph-Lasso",
        color="#56B4E9",
        linestyle="-",
        marker="P",
        fit="reproduction.simulation.estimators:matched",
        studies=("sparsity",),
    ),
    "lasso_told": Estimator(label="Graph-Lasso told s", color="#000000", linestyle=":", marker="x"),
    "lasso_tuned": Estimator(
        label="oracle-tuned Graph-Lasso", color="#56B4E9", linestyle="-.", marker="v"
    ),
    "every_edge": Estimator(label="every edge a jump", color="#666666", linestyle="-", marker="X"),
    "laplacian": Estimator(
        label="Laplacian smoothing",
        color="#CC79A7",
        linestyle=(0, (1.2, 1.2)),
        marker="D",
        fit="reproduction.simulation.estimators:smoothed",
        studies=("noise", "example"),
        tunings=("oracle",),
    ),
    "adaptive": Estimator(
        label="Adaptive",
        color="#E69F00",
        linestyle=(0, (6, 1, 1, 1, 1, 1)),
        marker="p",
        fit="reproduction.simulation.adaptive:adaptive",
        studies=("noise",),
        tunings=("own",),
    ),
    "benjamini_hochberg": Estimator(
        label="Benjamini–Hochberg", color="#56B4E9", linestyle="--", marker="<"
    ),
    "find_boundaries": Estimator(
        label="find_boundaries", color="#000000", linestyle="-", marker="h"
    ),
    "ridge": Estimator(label="Ridge", color="#666666", linestyle=":", marker="v"),
}
IN_PAPER = tuple(name for name, estimator in ESTIMATORS.items() if estimator.in_paper)


def taking_part(study: str) -> tuple[str, ...]:
    """The estimators of a study, by name."""
    return tuple(name for name, estimator in ESTIMATORS.items() if study in estimator.studies)
