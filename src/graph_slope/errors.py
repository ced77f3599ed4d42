"""The library's named warnings."""


class ConvergenceWarning(UserWarning):
    """A solver stopped before it reached its tolerance."""


class UnobservedWarning(UserWarning):
    """Some components of the graph hold no observation, so the fit is NaN there."""


class EstimateWarning(UserWarning):
    """A quantity that is normally exact was estimated; the message bounds the error."""
