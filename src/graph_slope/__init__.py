"""Exact Graph-Slope and Graph-Lasso denoising of signals on graphs."""

import lazy_loader

__version__ = "0.2.0"

# The stub beside this file lists the public names. Each loads on first use, so that the command's
# help and the plots never wait for numba.
__getattr__, _, _names = lazy_loader.attach_stub(__name__, __file__)

# The regressors need scikit-learn, which is optional, so `import *` and `help` leave them out.
__all__ = [name for name in _names if "Regressor" not in name]


def __dir__() -> list[str]:
    return __all__
