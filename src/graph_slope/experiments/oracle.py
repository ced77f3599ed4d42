"""The search for the scale with the least true error."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

Result = TypeVar("Result")

_DOUBLING = 8  # steps of the lattice that the search moves on: neighbours are 9% apart
_MAX_TRIALS = 200


@dataclass(frozen=True)
class Trial(Generic[Result]):
    """A fit and its error. `limit` says that no smaller, or no larger, scale changes the fit."""

    result: Result
    error: float
    limit: Literal["data", "constant"] | None = None


def minimise(attempt: Callable[[float, Result | None], Trial[Result]], start: float) -> Result:
    """Return the best fit, once worse ones bracket it or the path of fits has ended there.

    `attempt(scale, nearest)` fits at a scale, and may start from the nearest fit so far. The
    search doubles or halves the scale until the error rises, then narrows the bracket with
    parabolas, in the logarithm of the scale.
    """
    trials: dict[int, Trial[Result]] = {}
    step: int | None = 0
    while step is not None:
        if len(trials) == _MAX_TRIALS:
            raise RuntimeError(f"the oracle search found no minimum in {_MAX_TRIALS} fits")
        nearest = min((abs(known - step), known) for known in trials)[1] if trials else None
        warm = None if nearest is None else trials[nearest].result
        trials[step] = attempt(start * 2 ** (step / _DOUBLING), warm)
        best = min(sorted(trials), key=lambda known: trials[known].error)
        step = _next_step(trials, best)
    return trials[best].result


def _next_step(trials: dict[int, Trial[Result]], best: int) -> int | None:
    below = max((step for step in trials if step < best), default=None)
    above = min((step for step in trials if step > best), default=None)
    limit = trials[best].limit
    if limit == "constant":
        # Constant fits differ by rounding alone, so their errors do not point downhill.
        lowest = min(trials)
        return lowest - _DOUBLING if trials[lowest].limit == "constant" else None
    if above is None:
        return best + _DOUBLING
    if below is None:
        return None if limit == "data" else best - _DOUBLING

    left, right = best - below, above - best
    rise_left, rise_right = (trials[step].error - trials[best].error for step in (below, above))
    curvature = 2 * (rise_left * right + rise_right * left)
    vertex = round((rise_left * right**2 - rise_right * left**2) / curvature) if curvature else 0
    if vertex:
        return best + vertex if best + vertex not in trials else None
    # A parabola through distant points can stall beside the minimum: look closer before stopping.
    if max(left, right) <= _DOUBLING // 2:
        return None
    return best + (_DOUBLING // 4 if right >= left else -_DOUBLING // 4)
