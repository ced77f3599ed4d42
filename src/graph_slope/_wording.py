"""What summaries and figures call each estimator, criterion and law of noise."""

from collections.abc import Mapping
from typing import Any

ESTIMATORS = {
    "lasso": "Graph-Lasso",
    "slope": "Graph-Slope",
    "slope_mc": "Graph-Slope (Monte Carlo)",
    "laplacian": "Laplacian smoothing",
    "adaptive": "Adaptive",
    "adaptive_soft": "Adaptive, soft boundaries",
    "custom": "Custom weights",
}
CRITERIA = {
    "sure": "SURE",
    "cv": "cross-validation",
    "none": "nothing: no noise was found, so the values are unchanged",
}
FAMILIES = {
    "gaussian": "Gaussian noise",
    "robust": "heavy-tailed noise",
    "poisson": "counts",  # They may be overdispersed.
    "binomial": "binomial counts",
    "none": "no noise found",
}


def heading(fit: Mapping[Any, Any]) -> str:
    """Two short lines on a fit, from its row of `tuning.tables.describe`."""
    if fit["criterion"] == "none":
        return "Unchanged\nno noise found"
    name = ESTIMATORS.get(fit["estimator"], fit["estimator"]) + ", debiased" * bool(fit["debiased"])
    if fit["estimator"] not in ("laplacian", "adaptive_soft"):  # These are smooth throughout.
        name += f", {fit['regions']:,} region{'s' * (int(fit['regions']) > 1)}"
    are_counts = fit["family"] in ("poisson", "binomial")
    law = FAMILIES[fit["family"]]
    return f"{name}\nfitted as {law}" if are_counts else f"{name}\n{law}, σ = {fit['sigma']:.3g}"
