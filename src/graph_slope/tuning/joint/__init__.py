"""Several signals together: their correlation and their boundaries are put to use."""

from graph_slope.tuning.joint.filtering import filter_image
from graph_slope.tuning.joint.fitting import fit_jointly

__all__ = ["filter_image", "fit_jointly"]
