"""The paper's theorem, evaluated: its event, its constants and its bounds.

Weights are on the paper's 1/(2n) scale, and graphs are connected and unweighted, as it assumes.
"""

from graph_slope.theory.bounds import lasso_rate, oracle_bound, simplified_bound, slope_rate
from graph_slope.theory.compatibility import Bracket, compatibility_factor, weight_norm
from graph_slope.theory.event import noise_dual_norm
from graph_slope.theory.spectral import fiedler_bound

__all__ = [
    "Bracket",
    "compatibility_factor",
    "fiedler_bound",
    "lasso_rate",
    "noise_dual_norm",
    "oracle_bound",
    "simplified_bound",
    "slope_rate",
    "weight_norm",
]
