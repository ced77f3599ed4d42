"""The search for the scale with the least true error."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

Result = TypeVar("Result")

_DOUBLING = 8  # steps of the lattice that the search moves on: neighbours are 9% apart
_CLEAR_RISE = 1.1  # On a small graph the error can dip again behind a lesser rise.
_MAX_TRIALS = 200


@dataclass(frozen=True)
class Attempt(Generic[Result]):
    """A fit and its error. `limit` says that no smaller, or no larger, scale changes the fit."""

    result: Result
    error: float
    limit: Literal["data", "constant"] | None = None


def minimise(attempt: Callable[[float, Result | None], Attempt[Result]], start: float) -> Result:
    """Return the best fit, once worse ones bracket it or the path of fits has ended there.

    `attempt(scale, nearest)` fits at a scale, and may start from the nearest fit so far. The
    search doubles or halves the scale until the error rises clearly, then narrows the bracket with
    parabolas, in the logarithm of the scale.
    """
    trials: dict[int, Attempt[Result]] = {}
    step: int | None = 0
    while step is not None:
        if len(trials) == _MAX_TRIALS:
            raise RuntimeError(f"the oracle search found no minimum in {_MAX_TRIALS} fits")
        nearest = min((abs(known - step), known) for known in trials)[1] if trials else None
        warm = None if nearest is None else trials[nearest].result
        trials[step] = attempt(start * 2 ** (step / _DOUBLING), warm)
        best = _best(trials)
        step = _widen(trials, best)
        if step is None:
            step = _narrow(trials, best)
    return trials[best].result


def _best(trials: dict[int, Attempt[Result]]) -> int:
    # Constant fits differ by rounding alone, so the first stands for them all.
    constant = [step for step, trial in trials.items() if trial.limit == "constant"]
    candidates = (step for step in sorted(trials) if step <= min(constant, default=step))
    return min(candidates, key=lambda step: trials[step].error)


def _widen(trials: dict[int, Attempt[Result]], best: int) -> int | None:
    """The next step outwards, unless each end is clearly worse than the best, or is a limit."""
    for end, limit, direction in ((max(trials), "constant", 1), (min(trials), "data", -1)):
        if trials[end].limit != limit and trials[end].error <= _CLEAR_RISE * trials[best].error:
            return end + direction * _DOUBLING
    return None


def _narrow(trials: dict[int, Attempt[Result]], best: int) -> int | None:
    """The next step inside the bracket, unless it is narrow enough."""
    below = max((step for step in trials if step < best), default=None)
    above = min((step for step in trials if step > best), default=None)
    if below is not None and trials[best].limit == "constant":
        # The error may still dip just before the fits become constant.
        return (below + best) // 2 if best - below > _DOUBLING // 4 else None
    if below is None or above is None:
        return None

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
