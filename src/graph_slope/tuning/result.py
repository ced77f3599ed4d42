"""The result of `denoise`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from graph_slope.solvers import Fit
from graph_slope.tuning.selection import Selection, Trial

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, kw_only=True)
class Denoised(Fit):
    """A fit, and how it was chosen. Several signals add a last axis to every result.

    Attributes:
        estimator: "lasso", "slope", "slope_mc" or "custom".
        criterion: "sure", "cv", or "none" if there was no noise to remove.
        sigma: the noise's standard deviation at an observation weight of 1.
        scale: α, such that λ is ασ times the estimator's shape.
        risk: the estimated mean squared error, weighted as the observations are.
        debiased: whether β is a refit. If so `dual` and `gap` certify the fit that it came from,
            and `risk` is NaN.
    """

    estimator: Any
    criterion: Any
    sigma: Any
    scale: Any
    risk: Any
    debiased: bool
    selections: Sequence[Selection] = field(repr=False)

    @cached_property
    def path(self) -> "pd.DataFrame":
        """A row for each fit tried: its signal, estimator, scale, risk and df."""
        import pandas as pd

        names = self.columns or range(len(self.selections))
        paths = zip(names, self.selections, strict=True)
        rows = [(name, *trial) for name, selection in paths for trial in selection.path]
        return pd.DataFrame(rows, columns=["signal", *Trial._fields])
