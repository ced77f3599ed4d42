"""Several signals together: their correlation and their boundaries are put to use."""

from graph_slope.tuning.joint.fitting import fit_jointly

__all__ = ["fit_jointly"]
