"""What is known of a signal's noise."""

from dataclasses import dataclass, field
from typing import Literal

from graph_slope.typing import Bools, Floats, Integers

Family = Literal["auto", "gaussian", "robust", "poisson", "binomial"]
COUNTS = ("poisson", "binomial")


@dataclass(frozen=True, eq=False)
class Noise:
    """A noise model, in the user's units. Each array has an entry for every node.

    Attributes:
        family: "gaussian", "robust", "poisson", "binomial", or "none" if no noise was seen.
        reason: which model this is and why, in words.
        sigma: the standard deviation at a weight of 1; for counts, at the mean rate.
        y: the values to fit, or NaN. They are rates for counts, and "robust" clips their spikes.
        a: the precision or exposure of each value, and 0 where there is none.
        variance: that of each value; for counts, at the mean rate around the node.
        copies: a label that neighbours share where they repeat one observation.
        kept: the nodes that are returned as they are: wild values, and blocks without noise.
        step: the gap between the values that y is rounded to, or 0. For counts it is what one
            count adds to a·y.
        overdispersion: κ, where a count of mean m has the variance m + κm².
        heterogeneity: the κ that fits the counts, even if it is so large that it is signal.
        stated: whether the user gave σ, or a family of counts, so that the variance is known.
        fall: the least estimate of σ² over the plainest. Below 1, the signal has fine detail.
    """

    family: str
    reason: str
    sigma: float
    y: Floats = field(repr=False)
    a: Floats = field(repr=False)
    variance: Floats = field(repr=False)
    copies: Integers = field(repr=False)
    kept: Bools = field(repr=False)
    step: float = 0.0
    overdispersion: float = 0.0
    heterogeneity: float = 0.0
    stated: bool = False
    fall: float = 1.0
