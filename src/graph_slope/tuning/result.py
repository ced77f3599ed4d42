"""The result of `denoise`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from graph_slope.solvers import Fit
from graph_slope.tuning.fitting import Selection, Trial
from graph_slope.typing import Floats

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, kw_only=True)
class Denoised(Fit):
    """A fit, and how it was chosen. Several signals add a last axis to every result.

    Attributes:
        name: the name of the Series or column that y was, or None.
        y, exposure: the data as given, in the graph's order.
        observed: the data on the scale of β, which for counts with an exposure is the raw rates.
        family: the noise's law: "gaussian", "robust", "poisson", "binomial" or "none".
        noise: which noise model was used and why, in words.
        estimator: the name of the one that won, or "custom" for a sequence of weights. If it is
            "filtered", `scale`, `lambdas`, `dual` and `gap` belong to the fit that was filtered.
        criterion: "sure", "cv", or "none" if there was no noise to remove.
        sigma: the noise's standard deviation at an observation weight of 1; for counts, at
            the mean rate.
        scale: α, such that λ is ασ times the estimator's shape; or the strength of an estimator
            that has no shape.
        risk: the estimated mean squared error, weighted as the observations are.
        debiased: whether β is a refit. If so `dual` and `gap` certify the fit that it came from,
            and `risk` is NaN.
        axes: if a joint fit mixed the signals, a column for each component with each signal's
            share in it; otherwise None. `estimator`, `scale`, `lambdas`, `dual`, `gap` and `path`
            are then those of the components.
    """

    name: Hashable | None
    y: Floats = field(repr=False)
    exposure: Floats | None = field(repr=False)
    observed: Floats = field(repr=False)
    family: Any
    noise: Any
    estimator: Any
    criterion: Any
    sigma: Any
    scale: Any
    risk: Any
    debiased: bool
    axes: Floats | None = field(repr=False)
    selections: Sequence[Selection] = field(repr=False)
    # What the user said of the noise, so that a plot finds boundaries on the same terms.
    _stated: dict[str, Any] = field(repr=False)

    @cached_property
    def path(self) -> "pd.DataFrame":
        """A row for each fit tried: its signal, estimator, scale, risk and df."""
        import pandas as pd

        names = self.columns or range(len(self.selections))
        paths = zip(names, self.selections, strict=True)
        rows = [(name, *trial) for name, selection in paths for trial in selection.path]
        return pd.DataFrame(rows, columns=["signal", *Trial._fields])
