"""What each step of either solver gives."""

from dataclasses import dataclass

from graph_slope.solvers import Fit
from graph_slope.typing import Floats

EXACT = 1e-13  # The denoiser's tightest tolerance. For cuts it sets which jumps pass for ties.


@dataclass(frozen=True)
class Proposal:
    """A denoised β, and a residual that nearly certifies it. A warm start resumes from one."""

    point: Floats  # What was denoised,
    step: float  # with the weights σλ, for this σ.
    fit: Fit  # β, and σθ as its dual
    r: Floats
    pull: Floats  # Xᵀr

    @property
    def theta(self) -> Floats:
        return self.fit.dual / self.step

    @property
    def slope(self) -> Floats:
        """A subgradient of the penalty at β."""
        return (self.point - self.fit.beta) / self.step
