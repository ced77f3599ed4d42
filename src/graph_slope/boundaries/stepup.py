"""From p-values to q-values: Benjamini and Hochberg's step-up rule, with and without weights."""

import numpy as np

from graph_slope.typing import Floats, Integers

FLOOR = 0.1  # of the mean weight: what a test gets even if nothing round its edge suggests a jump


def benjamini_hochberg(p_values: Floats) -> Floats:
    """The q-values of the plain rule, which treats all tests alike."""
    return _step_up(p_values, np.ones(len(p_values), np.int64), len(p_values))


def weighted_q_values(p_values: Floats, signs: Floats, chances: Floats, copies: Integers) -> Floats:
    """Test each edge for a rise and for a fall, with weights from the two rows of `chances`.

    A test passes if its one-sided p-value is at most t times its weight, so we expect at most t
    times the weight of the tests on flat edges to pass falsely. A flat edge goes against a test's
    direction half the time, so twice the weight of the tests so contradicted estimates that
    weight, as in Storey's rule. An edge counts as often as it has `copies`.
    """
    # Only an edge with a good chance can be trusted on a modest difference, so it gets far more.
    weights = chances**2
    weights += FLOOR * weights.mean()
    agrees = np.stack([signs > 0, signs < 0])
    spent = weights * copies
    flat = min(2 * (spent[~agrees].sum() + spent.max()), spent.sum())
    with np.errstate(divide="ignore"):
        return _step_up(p_values / 2 / (weights * agrees).sum(axis=0), copies, flat)


def _step_up(levels: Floats, copies: Integers, tests: float) -> Floats:
    """For each level, the least of tests·t / #{levels ≤ t} over every t from it up."""
    order = np.argsort(levels)
    rates = tests * levels[order] / np.cumsum(copies[order])
    q_values = np.empty(len(order))
    q_values[order] = np.minimum.accumulate(rates[::-1])[::-1]
    return np.minimum(q_values, 1)
