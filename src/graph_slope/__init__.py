"""Exact Graph-Slope and Graph-Lasso denoising of signals on graphs."""

from importlib import import_module
from typing import Any

# Names load on first use, so that the command's help and the plots never wait for numba.
_MODULES = {
    "ConvergenceWarning": "errors",
    "Denoised": "tuning",
    "EstimateWarning": "errors",
    "Fit": "solvers",
    "Graph": "graph",
    "UnobservedWarning": "errors",
    "debias": "tuning",
    "denoise": "tuning",
    "inverse_scaling_bounds": "scaling",
    "inverse_scaling_factor": "scaling",
    "laplacian_smoothing": "smoothing",
    "read_graph": "readers.graphs",
    "read_signal": "readers.signals",
    "solve": "solvers",
    "sorted_l1_dual_norm": "norm",
    "sorted_l1_norm": "norm",
    "sorted_l1_prox": "norm",
}
__all__ = list(_MODULES)
# These need scikit-learn, so `import *` leaves them out.
_MODULES |= dict.fromkeys(["GraphSlopeRegressor", "GraphSlopeRegressorCV"], "regression.estimators")


def __getattr__(name: str) -> Any:
    if name in ("theory", "weights"):
        return import_module(f"{__name__}.{name}")
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
