"""Over-relaxed ADMM with a proximal term, in its primal-dual form. With θ = Π(s + τ c ⊙ Dᵀβ):

    β ← β + r M⁻¹ [a ⊙ (y − β) − D(c ⊙ (2θ − s))]        s ← s + r (θ − s)

It converges for any τ > 0, any r in (0, 2) and any M ⪰ diag(a) + τ D diag(c²) Dᵀ.
The constants below set its speed alone. They hold for τ times the mean degree, the "stiffness".
"""

import math

from graph_slope.arrays import Floats
from graph_slope.jit import leaf, summing
from graph_slope.solvers.preconditioner import Factor, Pattern, precondition
from graph_slope.solvers.problem import Problem

MIN_STIFFNESS, MAX_FIRST_STIFFNESS = 3.0, 100.0
# Stiffness slows the errors on free edges, so it may grow only as the iterations add up.
MAX_STIFFNESS_PER_ITERATION = 5.0


@leaf
def relaxation(problem: Problem, tau: float) -> float:
    """The faster the iteration can converge, the less overshoot it can afford."""
    return 2 - min(max(MIN_STIFFNESS / (tau * _mean_degree(problem)), 0.05), 0.25)


@summing
def first_tau(problem: Problem, beta: Floats) -> float:
    """A few times the size of the weights over that of the jumps."""
    weights = jumps = 1e-300
    for e in range(problem.c.size):
        weights += problem.w[e] ** 2
        jumps += (problem.c[e] * (beta[problem.tail[e]] - beta[problem.head[e]])) ** 2
    stiffness = 3 * math.sqrt(weights / jumps) * _mean_degree(problem)
    return min(max(stiffness, MIN_STIFFNESS), MAX_FIRST_STIFFNESS) / _mean_degree(problem)


@summing
def travel(
    problem: Problem,
    pattern: Pattern,
    theta: Floats,
    old_theta: Floats,
    beta: Floats,
    old_beta: Floats,
) -> float:
    """How far θ has moved, over how far β has in the norm that M gives it."""
    tail, head, c = problem[:3]
    dual, exact, inexact = 0.0, 1e-300, 0.0
    for e in range(c.size):
        i, j = tail[e], head[e]
        dual += (theta[e] - old_theta[e]) ** 2
        exact += (c[e] * ((beta[i] - old_beta[i]) - (beta[j] - old_beta[j]))) ** 2
    for t in range(pattern.n_exact, pattern.rows.size):
        i, j = pattern.rows[t], pattern.columns[t]
        moves = (beta[i] - old_beta[i]) ** 2 + (beta[j] - old_beta[j]) ** 2
        inexact += c[pattern.links[t]] ** 2 * moves
    return math.sqrt(dual / max(exact, inexact))


@leaf
def next_tau(problem: Problem, tau: float, travel_ratio: float, iteration: int) -> float:
    """Move τ towards the ratio at which θ and β travel equally far."""
    degree = _mean_degree(problem)
    ceiling = max(tau, MAX_STIFFNESS_PER_ITERATION * iteration / degree)
    target = max(min(travel_ratio, ceiling), MIN_STIFFNESS / degree)
    change = min(max((target / tau) ** 0.75, 0.25), 4.0)
    return tau if 0.85 < change < 1.15 else tau * change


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
