"""Walking an estimator's path to the weights with the least estimated risk."""

from collections.abc import Callable

from graph_slope.tuning.risk import Score, Scorer
from graph_slope.typing import Floats

DOUBLING = 4  # steps of the lattice of scales: neighbours are 19% apart
STRIDE = 2
LOWEST, HIGHEST = -5 * DOUBLING, 15 * DOUBLING
MOST_FAILURES = 3  # fits that run out of steps, which are the costly ones
# Estimated risk is jagged, so the walk goes on until it has risen by this many times σ²/n.
CLEAR_RISE = 6.0


class Path:
    """The scores of the weights `start` · 2^(step/DOUBLING). They serve for any σ."""

    def __init__(self, scorer: Scorer, start: Floats, on_fit: Callable[[], object]) -> None:
        self._scorer, self._start, self._on_fit = scorer, start, on_fit
        self.scores: dict[int, Score] = {}

    def lambdas(self, step: int) -> Floats:
        return self._start * 2 ** (step / DOUBLING)

    def search(self, sigma: float) -> int:
        """Stride each way until the risk clearly rises, then look on both sides of the best."""
        self.visit(0)
        for stride in (-STRIDE, STRIDE):
            step = 0
            while LOWEST < step < HIGHEST and self._may_improve(step, stride, sigma):
                step += stride
                self.visit(step)
        best = self._best(sigma)
        for step in (best - 1, best + 1):
            if min(self.scores) < step < max(self.scores):
                self.visit(step)
        return self._best(sigma)

    def visit(self, step: int) -> Score:
        if step not in self.scores:
            self.scores[step] = self._scorer(self.lambdas(step))
            self._on_fit()
        return self.scores[step]

    def _best(self, sigma: float) -> int:
        steps = sorted(step for step, score in self.scores.items() if score.converged)
        risks = {step: self.scores[step].risk(sigma) for step in steps or self.scores}
        # Constant fits differ by rounding alone, so the weakest stands for them all.
        good_enough = min(risks.values()) + 1e-9 * sigma**2
        return next(step for step, risk in risks.items() if risk <= good_enough)

    def _may_improve(self, step: int, stride: int, sigma: float) -> bool:
        score, before = self.scores[step], self.scores.get(step - stride)
        if not score.converged:  # Stronger weights would be slower still.
            return stride < 0 and sum(not s.converged for s in self.scores.values()) < MOST_FAILURES
        best = self._best(sigma)
        rise = score.risk(sigma) - self.scores[best].risk(sigma)
        # A search under another σ may have left the best still ahead.
        if rise > CLEAR_RISE * sigma**2 / score.size and (best - step) * stride < 0:
            return False
        # Upwards, the path ends where the fit no longer changes.
        return (
            stride < 0
            or not step
            or before is None
            or abs(score.error - before.error) > 1e-7 * score.error
        )
