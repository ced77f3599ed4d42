"""Over-relaxed ADMM with a proximal term, in its primal-dual form. With θ = Π(s + τ c ⊙ Dᵀβ):

    β ← β + r M⁻¹ [a ⊙ (y − β) − D(c ⊙ (2θ − s))]        s ← s + r (θ − s)

It converges for any τ > 0, any r in (0, 2) and any M ⪰ diag(a) + τ D diag(c²) Dᵀ.
The constants below set its speed alone. They hold for τ times the mean degree, the "stiffness".
"""

import math

from graph_slope.arrays import Floats
from graph_slope.jit import leaf
from graph_slope.solvers.preconditioner import Factor, Pattern, precondition
from graph_slope.solvers.problem import Problem

MIN_STIFFNESS = 3.0
# Errors on free edges take about as many iterations to fade as the stiffness.
MAX_STIFFNESS_PER_ITERATION = 1.2


@leaf
def relaxation(problem: Problem, tau: float) -> float:
    """The faster the iteration can converge, the less overshoot it can afford."""
    return 2 - min(max(MIN_STIFFNESS / (tau * _mean_degree(problem)), 0.05), 0.25)


@leaf
def first_tau(problem: Problem, beta: Floats) -> float:
    """A few times the size of the weights over that of the jumps."""
    weights = jumps = 1e-300
    for e in range(problem.c.size):
        weights += problem.w[e] ** 2
        jumps += (problem.c[e] * (beta[problem.tail[e]] - beta[problem.head[e]])) ** 2
    return _bounded(problem, 3 * math.sqrt(weights / jumps), 25)


@leaf
def next_tau(problem: Problem, tau: float, dual: float, primal: float, iteration: int) -> float:
    """Move τ towards the ratio of the distances that θ and β have just travelled."""
    target = _bounded(problem, dual / (primal + 1e-300), iteration)
    change = min(max((target / tau) ** 0.75, 0.25), 4.0)
    return tau if 0.85 < change < 1.15 else tau * change


@leaf
def _bounded(problem: Problem, tau: float, iteration: int) -> float:
    degree = _mean_degree(problem)
    return max(min(tau * degree, MAX_STIFFNESS_PER_ITERATION * iteration), MIN_STIFFNESS) / degree


@leaf
def _mean_degree(problem: Problem) -> float:
    return max(2 * problem.c.size / problem.y.size, 1.0)


@leaf
def advance(
    problem: Problem,
    pattern: Pattern,
    factor: Factor,
    r: float,
    theta: Floats,
    s: Floats,
    beta: Floats,
    estimate: Floats,
) -> None:
    """Update s and β. `estimate` gets β's step without the overshoot, which is the better guess."""
    tail, head, c, y, a = problem[:5]
    step = estimate
    for i in range(y.size):
        step[i] = a[i] * (y[i] - beta[i])
    for e in range(c.size):
        change = theta[e] - s[e]
        flow = c[e] * (theta[e] + change)
        s[e] += r * change
        step[tail[e]] -= flow
        step[head[e]] += flow
    precondition(pattern, factor, step)
    for i in range(y.size):
        estimate[i], beta[i] = beta[i] + step[i], beta[i] + r * step[i]
