"""The time that the paper's algorithm takes in plain NumPy, without waiting minutes for it.

Its steps all cost about the same, and their number does not depend on the machine. So the number
is kept in baseline_steps.csv, and a run that outlasts our patience is timed in proportion to it.
With an infinite patience, every run goes to its end and writes its number there.
"""

import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from cases import Case

from graph_slope.typing import Floats
from reproduction.simulation.baseline import PlainSolver

RECORD = Path(__file__).with_name("baseline_steps.csv")
MAX_STEPS = 50_000


class BaselineRun(NamedTuple):
    seconds: float
    capped: bool  # How many steps it needs is unknown, so `seconds` is a lower bound.
    beta: Floats  # Where it had got to,
    gap: float  # and the gap there.


def time_baseline(case: Case, lambdas: Floats, name: str, patience: float) -> BaselineRun:
    """Run to our own gap: 10⁻⁹ of the constant fit's objective."""
    n, start = case.graph.n_nodes, time.process_time()
    iterates = PlainSolver(case.graph).iterates(case.y, n * lambdas)
    ready, steps, finished = time.process_time(), 0, False
    while not finished and steps < MAX_STEPS and time.process_time() - ready < patience:
        iterate, steps = next(iterates), steps + 1
        finished = iterate.gap <= 1e-9 * n * case.constant_objective
    stepping = time.process_time() - ready

    # The numbers in the key keep a record from being used for other data under the same name.
    key = f"{name}: {case.graph.n_edges} edges, Σy = {case.y.sum():.6g}, λ₁ = {lambdas[0]:.6g}"
    record = pd.read_csv(RECORD, index_col="case")["steps"]
    if np.isinf(patience):
        record[key] = steps
        record.to_csv(RECORD)
    needed = steps if finished else record.get(key, steps)
    seconds = ready - start + stepping * needed / steps
    capped = not finished and record.get(key, MAX_STEPS) == MAX_STEPS
    return BaselineRun(seconds, capped, iterate.beta, iterate.gap / n)
