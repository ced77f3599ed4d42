"""Choosing the estimator and its scale from the data alone."""

from graph_slope.tuning.debiasing import debias
from graph_slope.tuning.interface import denoise
from graph_slope.tuning.result import Denoised

__all__ = ["Denoised", "debias", "denoise"]
