"""Step one: a model of the noise, estimated from the data before any fit is tried."""

from graph_slope.tuning.noise.estimation import estimate_noise
from graph_slope.tuning.noise.model import COUNTS, Family, Noise

__all__ = ["COUNTS", "Family", "Noise", "estimate_noise"]
