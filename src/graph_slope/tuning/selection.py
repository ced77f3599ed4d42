"""Step three: choosing the candidate and its strength."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from graph_slope.tuning.candidate import Candidate
from graph_slope.tuning.candidates import lasso
from graph_slope.tuning.noise import COUNTS
from graph_slope.tuning.noise.copies import is_continuous
from graph_slope.tuning.noise.neighbours import Neighbours
from graph_slope.tuning.path import Path
from graph_slope.tuning.risk import HeldOut, Scorer, Stein
from graph_slope.tuning.sample import Sample

Criterion = Literal["auto", "sure", "cv"]

# Within a degree of freedom, which is worth 2, the simpler kind of fit wins.
HEAD_START = {"adaptive": 4, "lasso": 2}


def default_criterion(sample: Sample) -> Criterion:
    """SURE needs noise that is about Gaussian. Otherwise it serves only to obey a stated σ that the
    data contradict, which cross-validation would ignore."""
    if sample.family in COUNTS:
        return "cv"
    differences = Neighbours(sample.graph, sample.y, sample.a).differences
    if sample.family == "gaussian" and is_continuous(differences, sample.step, sample.sigma):
        return "sure"
    contradicted = not 1 / 2 < (differences**2).mean() / sample.sigma**2 < 2
    return "sure" if sample.stated and contradicted else "cv"


def search(
    sample: Sample,
    candidates: Sequence[Candidate],
    criterion: Criterion,
    on_fit: Callable[[], object],
) -> list[Path]:
    """The path of each candidate that was tried, the winner's first."""
    pilot = sample.pilot()
    large = pilot is not sample
    scorer: Scorer = Stein(pilot) if criterion == "sure" else HeldOut(pilot)
    paths = {c.name: Path(c, scorer, c.first, on_fit) for c in candidates if c.first}
    if len(paths) == len(candidates) and not large:
        return _compare(paths.values())
    with ThreadPoolExecutor(1) as spare:
        if large and sample.threads > 1 and "adaptive" in paths:
            paths["adaptive"].open_early(spare)
        # Graph-Lasso is quick and its df is exact, so it shows the others where to start.
        listed = next((c for c in candidates if c.name == "lasso"), None)
        first = 1.5 * pilot.graph.n_nodes / max(pilot.graph.n_edges, 1)
        guide = paths["lasso"] = Path(listed or lasso(pilot.graph), scorer, first, on_fit)
        guide.search()
        start = guide.strength(guide.best)
        # Cross-validation multiplies the fits, so there the pieces always name the winner.
        if not (large and criterion == "sure" and _outgrows_pieces(guide)):
            ranked = _compare(
                paths.get(c.name) or Path(c, scorer, start, on_fit) for c in candidates
            )
            winner = ranked[0]
            if not (large and winner.candidate.walks and _outgrows_pieces(winner)):
                return ranked
            scorer = Stein(sample) if criterion == "sure" else HeldOut(sample, folds=2)
            return _compare(
                [Path(winner.candidate, scorer, winner.strength(winner.best), on_fit)], whole=True
            )
        scorer = Stein(sample)
        paths = {c.name: Path(c, scorer, c.first or start, on_fit) for c in candidates}
        if sample.threads > 1 and "lasso" in paths:
            paths["lasso"].open_early(spare)
        # Strong penalties are slow on a whole graph, so they go last, where they can stop early.
        return _compare(
            sorted(paths.values(), key=lambda path: not path.candidate.first), whole=True
        )


def _outgrows_pieces(path: Path) -> bool:
    """Whether the best fit's features are so large that only the whole graph can show them."""
    return path.scores[path.best].df < 4 * path.scorer.sample.least_df


def _compare(paths: Iterable[Path], *, whole: bool = False) -> list[Path]:
    """Search each in turn, as far as it may still win. `whole` means that the graph is large."""
    tried: dict[str, Path] = {}
    for path in paths:
        name, graph = path.candidate.name, path.scorer.sample.graph
        if name == "slope" and tried and (whole or not _slope_may_win(tried)):
            continue
        if not path.scores:
            rival = min((other.least for other in tried.values()), default=math.inf)
            slow = whole and graph.n_edges > graph.n_nodes  # Without cycles, every fit is quick.
            path.search(rival + max(HEAD_START.values()), slow=slow)
        tried[name] = path
    return sorted(tried.values(), key=lambda p: p.least - HEAD_START.get(p.candidate.name, 0))


def _slope_may_win(paths: dict[str, Path]) -> bool:
    """Graph-Slope is slow to run and to compile, so the default tries it only where it can matter.

    It gains a little on each degree of freedom where the signal is smooth enough for Laplacian
    smoothing to come close to the best. Where most nodes are unobserved, it is slower still.
    """
    if "laplacian" not in paths:
        return True
    df = paths["lasso"].scores[paths["lasso"].best].df
    behind = paths["laplacian"].least - min(path.least for path in paths.values())
    return df > 100 and behind < df / 2 and paths["lasso"].scorer.sample.seen.mean() > 1 / 2
