"""From p-values to q-values: Benjamini and Hochberg's step-up rule, with and without weights."""

import numpy as np

from graph_slope.boundaries.pairs import Pairs
from graph_slope.typing import Floats, Integers

# At least this share of the weight is spread evenly, and it takes about so many plain discoveries,
# made at this rate, to raise it.
EVEN_SHARE, INERTIA, PLAIN_RATE = 0.05, 10, 0.1
EM_STEPS = 20


def benjamini_hochberg(p_values: Floats) -> Floats:
    """The q-values of the plain rule, which treats all tests alike."""
    return _step_up(p_values, np.ones(len(p_values), np.int64), len(p_values))


def weighted_q_values(pairs: Pairs, p_values: Floats, signs: Floats, chances: Floats) -> Floats:
    """Test each pair for a rise and for a fall, with weights from the two rows of `chances`.

    A test passes if its one-sided p-value is at most t times its weight, so we expect at most t
    times the weight of the tests on flat edges to pass falsely. A flat edge goes against a test's
    direction half the time, so twice the weight of the tests so contradicted estimates that
    weight, as in Storey's rule. A pair counts as often as it has copies.
    """
    agrees = np.stack([signs > 0, signs < 0])
    # Only an edge with a good chance can be trusted on a modest difference, so it gets far more.
    weights = chances**2 + np.finfo(float).tiny
    weights /= weights.mean()
    plain = benjamini_hochberg(p_values) <= PLAIN_RATE
    # One node's noise sways the weights and the tests of all its edges together.
    even = max(_unforeseen_share(weights[agrees & plain]), pairs.hub_share)
    weights = even + (1 - even) * weights

    spent = weights * pairs.copies
    flat = min(2 * (spent[~agrees].sum() + spent.max()), spent.sum())
    with np.errstate(divide="ignore", invalid="ignore"):
        return _step_up(p_values / 2 / (weights * agrees).sum(axis=0), pairs.copies, flat)


def _unforeseen_share(weights: Floats) -> float:
    """The share of the plain rule's discoveries that fall evenly, and not as these weights say.

    Where the neighbours foretell nothing it nears 1, and the weighted rule becomes the plain one.
    """
    share = 0.5
    for _ in range(EM_STEPS):
        unforeseen = np.sum(share / (share + (1 - share) * weights))
        share = (unforeseen + INERTIA * EVEN_SHARE) / (len(weights) + INERTIA)
    return max(share, EVEN_SHARE)


def _step_up(levels: Floats, copies: Integers, tests: float) -> Floats:
    """For each level, the least of tests·t / #{levels ≤ t} over every t from it up."""
    order = np.argsort(levels)
    rates = tests * levels[order] / np.cumsum(copies[order])
    q_values = np.empty(len(order))
    q_values[order] = np.minimum.accumulate(rates[::-1])[::-1]
    return np.minimum(q_values, 1)
