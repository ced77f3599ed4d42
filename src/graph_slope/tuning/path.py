"""Walking one candidate's strengths to the fit that is best, allowing for chance."""

import math
from collections.abc import Callable
from concurrent.futures import Executor, Future

import numpy as np

from graph_slope.tuning.candidate import Candidate
from graph_slope.tuning.noise import COUNTS
from graph_slope.tuning.quadratic import Quadratic
from graph_slope.tuning.risk import Score, Scorer

DOUBLING = 4  # steps of the lattice of strengths: neighbours are 19% apart
# A risk is known to about √(2·df). Adding so many of those lets the simpler of two close fits win.
MARGIN = 2.0


class Path:
    """The scores of the strengths `first` · 2^(step/DOUBLING)."""

    def __init__(
        self, candidate: Candidate, scorer: Scorer, first: float, on_fit: Callable[[], object]
    ) -> None:
        self.candidate, self.scorer, self._first, self._on_fit = candidate, scorer, first, on_fit
        self.scores: dict[int, Score] = {}
        self._bounds: dict[int, float] = {}
        self._opening: Future[Score] | None = None

    def rival(self, candidate: Candidate, scorer: Scorer) -> "Path":
        """Another's path. Unless it has a start of its own, it starts where this one is best."""
        return Path(candidate, scorer, candidate.first or self.optimum(), self._on_fit)

    def optimum(self) -> float:
        self.search()
        return self.strength(self.best)

    def open_early(self, spare: Executor) -> None:
        """Have another thread make the first fit, which depends on no other."""
        self._opening = spare.submit(self.scorer, self.candidate, self._first, None)

    def record(self, step: int, score: Score) -> None:
        self.scores[step] = score
        self._bounds[step] = score.loss + self._margin(score) if score.converged else math.inf

    def strength(self, step: int) -> float:
        return float(self._first * 2 ** (step / DOUBLING))

    def bound(self, step: int) -> float:
        """An upper confidence limit for the risk, which is what the choice minimises."""
        return self._bounds[step]

    @property
    def best(self) -> int:
        # Flat fits differ by rounding alone, so the weakest stands for them all.
        good_enough = min(self._bounds.values()) + 1e-6
        return min(step for step, bound in self._bounds.items() if bound <= good_enough)

    @property
    def least(self) -> float:
        return self.bound(self.best)

    def search(self, rival: float = math.inf, *, slow: bool = False) -> None:
        """Double and halve until the bound clearly rises, then look between the best's neighbours.

        A candidate that is further behind its `rival` than such a look could gain is dropped. If
        fits are `slow`, the look is coarser, and the first fit must not be behind at all.
        A path is searched only once.
        """
        if self.scores:
            return
        self._visit(0)
        if not self.candidate.walks or (slow and self.least > rival):
            return
        for stride in (DOUBLING, -DOUBLING):
            step = 0
            while self._may_improve(step, stride):
                step += stride
                self._visit(step)
        stride = DOUBLING // 2
        while stride > slow:
            best = self.best
            beside = [
                self.bound(s) for s in (best - 2 * stride, best + 2 * stride) if s in self.scores
            ]
            # On a parabola, the least lies below the best by under an eighth of the larger rise.
            if self.least - (max(beside, default=self.least) - self.least) / 4 > rival:
                return
            for step in (best - stride, best + stride):
                if min(self.scores) < step < max(self.scores) and self.best == best:
                    self._visit(step)
            stride //= 2

    def _visit(self, step: int) -> None:
        if self._opening and not step:
            self.record(step, self._opening.result())
        else:
            nearest = min(self.scores, key=lambda known: abs(known - step), default=None)
            near = None if nearest is None else self.scores[nearest]
            self.record(step, self.scorer(self.candidate, self.strength(step), near))
        self._on_fit()

    def _margin(self, score: Score) -> float:
        sample = self.scorer.sample
        df = max(0, max(score.df, score.unrest) - sample.least_df)
        if sample.stated and sample.family in COUNTS:
            # Rates are wanted for prediction, and their noise is known. Only jumps must earn their
            # place, and no more for being many.
            df = 0 if isinstance(self.candidate, Quadratic) else min(df, 4)
        return MARGIN * math.sqrt(2 * df)

    def _is_flat(self, score: Score) -> bool:
        """Whether the fit varies by far less than noise would move even a constant."""
        sample, beta = self.scorer.sample, score.starts[0].fit.beta
        masses = np.bincount(sample.components, sample.a)
        levels = np.bincount(sample.components, sample.a * beta) / np.where(masses, masses, 1)
        return bool(
            np.nansum(sample.a * (beta - levels[sample.components]) ** 2) < 1e-4 * sample.sigma**2
        )

    def _may_improve(self, step: int, stride: int) -> bool:
        score, best = self.scores[step], self.best
        size = self.scorer.sample.graph.n_nodes
        # Beyond these strengths a fit is the data, or flat.
        if not 2**-6 < self.strength(step + stride) < 4 * size + 64:
            return False
        if not score.converged:  # Stronger weights would be slower still.
            return stride < 0 and step > -3 * DOUBLING
        if self._is_flat(score):
            return stride < 0
        # Estimated risk is jagged, and upwards the margin is still to be saved.
        slack = 2 * MARGIN + self._margin(score) * (stride > 0)
        return self.bound(step) <= self.bound(best) + slack
