"""What an estimator must offer to take part in the choice."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from graph_slope.solvers import Fit
from graph_slope.tuning.sample import Sample
from graph_slope.typing import Floats


class Estimate(NamedTuple):
    """A candidate's fit to a sample.

    Attributes:
        leverage: ∂β_i/∂y_i for each node. If it is None, it is measured by nudging y. A function
            does that itself when called, and returns a row for each nudge.
        state: whatever else the candidate wants back in `start`.
        exact: whether a `final` fit would be the same.
    """

    fit: Fit
    leverage: Floats | Callable[[], Floats] | None = None
    state: Any = None
    exact: bool = False


class Candidate(Protocol):
    """An estimator with one setting, its strength, which smooths more as it grows."""

    @property
    def name(self) -> str: ...

    @property
    def first(self) -> float | None:
        """The strength to try first; None for the best of Graph-Lasso."""

    @property
    def walks(self) -> bool:
        """Whether to try other strengths than the first."""

    @property
    def nudge(self) -> float:
        """How far, in units of σ, to move y if the leverage must be measured."""

    def fit(
        self, sample: Sample, strength: float, start: Estimate | None, *, final: bool = False
    ) -> Estimate:
        """`start` is an earlier estimate on the same graph. Only a `final` fit must be exact."""
