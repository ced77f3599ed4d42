"""What is known of a signal's noise."""

from dataclasses import dataclass, field
from typing import Literal, Self

import numpy as np

from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.typing import Bools, Floats, Integers

Family = Literal["auto", "gaussian", "robust", "poisson", "binomial"]
COUNTS = ("poisson", "binomial")


@dataclass(frozen=True, eq=False)
class Noise:
    """A noise model, in the user's units. Each array has an entry for every node.

    Attributes:
        family: "gaussian", "robust", "poisson", "binomial", or "none" if no noise was seen.
        reason: which model this is and why, in words.
        sigma: the standard deviation where a is 1; for counts, at the mean rate.
        y: the values to fit, or NaN. They are rates for counts, and "robust" clips their spikes.
        a: the precision or exposure of each value, and 0 where there is none.
        strength: the noise's variance over its least, as far as it was learnt from the data. The
            user's weights have been divided by it to give a.
        keys: what random draws follow. Clipped values would not do, since rounding orders them.
        copies: a label that neighbours share where they repeat one observation.
        kept: the nodes that are returned as they are: wild values, and blocks without noise.
        step: the gap between the values that y is rounded to, or 0. For counts it is what one
            count adds to a·y.
        overdispersion: κ, where a count of mean m has the variance m + κm².
        stated: whether the user gave σ, or a family of counts, so that the variance is known.
        whiteness: the share of σ² that is surely noise. The rest may be the signal's finest detail.
    """

    family: str
    reason: str
    sigma: float
    y: Floats = field(repr=False)
    a: Floats = field(repr=False)
    strength: Floats = field(repr=False)
    keys: Integers = field(repr=False)
    copies: Integers = field(repr=False)
    kept: Bools = field(repr=False)
    step: float = 0.0
    overdispersion: float = 0.0
    stated: bool = False
    whiteness: float = 1.0

    @classmethod
    def of(cls, data: Neighbours, family: str, reason: str, sigma: float = 0.0) -> Self:
        """Each value is an observation of its own."""
        n = len(data.y)
        return cls(
            family,
            reason,
            sigma,
            data.y,
            data.a,
            np.ones(n),
            data.keys,
            np.arange(n),
            np.zeros(n, bool),
        )

    def rate_variance(self, mean: Floats, a: Floats) -> Floats:
        """For counts, that of the rates with these means and exposures."""
        binomial = self.family == "binomial"
        return mean * (self.step - mean * binomial) / a + self.overdispersion * mean**2
