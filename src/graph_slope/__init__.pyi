from . import theory as theory
from . import weights as weights
from .boundaries import Boundaries as Boundaries
from .boundaries import find_boundaries as find_boundaries
from .compiling import compile_kernels as compile_kernels
from .errors import ConvergenceWarning as ConvergenceWarning
from .errors import EstimateWarning as EstimateWarning
from .errors import UnobservedWarning as UnobservedWarning
from .graph import Graph as Graph
from .norm import sorted_l1_dual_norm as sorted_l1_dual_norm
from .norm import sorted_l1_norm as sorted_l1_norm
from .norm import sorted_l1_prox as sorted_l1_prox
from .readers.graphs import read_graph as read_graph
from .readers.signals import read_signal as read_signal
from .regression.estimators import GraphSlopeRegressor as GraphSlopeRegressor
from .regression.estimators import GraphSlopeRegressorCV as GraphSlopeRegressorCV
from .scaling import inverse_scaling_bounds as inverse_scaling_bounds
from .scaling import inverse_scaling_factor as inverse_scaling_factor
from .smoothing import laplacian_smoothing as laplacian_smoothing
from .solvers import Fit as Fit
from .solvers import solve as solve
from .tuning import Denoised as Denoised
from .tuning import debias as debias
from .tuning import denoise as denoise

__version__: str
