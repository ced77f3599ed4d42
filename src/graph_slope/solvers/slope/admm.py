"""Over-relaxed ADMM with a proximal term, in its primal-dual form. With θ = Π(s + τ c ⊙ Dᵀβ):

    β ← β + r M⁻¹ [a ⊙ (y − β) − D(c ⊙ (2θ − s))]        s ← s + r (θ − s)

It converges for any τ > 0, any r in (0, 2) and any M ⪰ diag(a) + τ D diag(c²) Dᵀ.
The constants below set its speed alone. They bound τ times the mean degree, the "stiffness".
"""

import math

from graph_slope._kernels.jit import leaf, summing
from graph_slope.solvers.problem import Problem
from graph_slope.solvers.slope.preconditioner import Factor, Pattern, factorise, precondition
from graph_slope.solvers.slope.state import State, copy

MIN_STIFFNESS, MAX_FIRST_STIFFNESS = 3.0, 100.0
# Stiffness slows the errors on free edges, so it may grow only as the iterations add up.
MAX_STIFFNESS_PER_ITERATION = 5.0


@summing
def first_tau(problem: Problem, state: State) -> float:
    """A few times the size of the weights over that of the jumps."""
    tail, head, c = problem[:3]
    weights = jumps = 1e-300
    for e in range(c.size):
        weights += problem.w[e] ** 2
        jumps += c[e] * state.drive[e] * (state.beta[tail[e]] - state.beta[head[e]]) ** 2
    stiffness = 3 * math.sqrt(weights / jumps) * _mean_degree(problem)
    return min(max(stiffness, _least_stiffness(problem)), MAX_FIRST_STIFFNESS) / _mean_degree(
        problem
    )


@leaf
def advance(problem: Problem, pattern: Pattern, factor: Factor, state: State, tau: float) -> None:
    tail, head, c, y, a = problem[:5]
    _, theta, s, beta, estimate = state[:5]
    # The faster the iteration can converge, the less overshoot it can afford.
    r = 2 - min(max(MIN_STIFFNESS / (tau * _mean_degree(problem)), 0.05), 0.35)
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


@leaf
def adapt(
    problem: Problem, pattern: Pattern, factor: Factor, state: State, tau: float, iteration: int
) -> float:
    """Move τ towards the value at which θ and β travel equally far, and return it."""
    degree, theta, s = _mean_degree(problem), state.theta, state.s
    floor = _least_stiffness(problem) / degree
    ceiling = max(tau, MAX_STIFFNESS_PER_ITERATION * iteration / degree)
    target = max(min(_travel_ratio(problem, pattern, state), ceiling), floor)
    copy(theta, state.old_theta)
    change = min(max((target / tau) ** 0.75, 0.25), 4.0)
    if 0.85 < change < 1.15:
        return tau
    factorise(pattern, problem.a, problem.c, state.drive, tau * change, factor)
    for e in range(theta.size):  # The prox's own estimate of the jumps stays as it is.
        s[e] = theta[e] + change * (s[e] - theta[e])
    return tau * change


@summing
def _travel_ratio(problem: Problem, pattern: Pattern, state: State) -> float:
    """How far θ has moved since the last review, over how far β has in the norm of M."""
    tail, head, c = problem[:3]
    drive, theta, _, _, beta, old_theta, old_beta = state
    dual, exact, inexact = 0.0, 1e-300, 0.0
    for e in range(c.size):
        i, j = tail[e], head[e]
        dual += (theta[e] - old_theta[e]) ** 2 * c[e] / drive[e]
        exact += c[e] * drive[e] * ((beta[i] - old_beta[i]) - (beta[j] - old_beta[j])) ** 2
    for t in range(pattern.n_exact, pattern.rows.size):
        i, j, link = pattern.rows[t], pattern.columns[t], pattern.links[t]
        moves = (beta[i] - old_beta[i]) ** 2 + (beta[j] - old_beta[j]) ** 2
        inexact += c[link] * drive[link] * moves
    return math.sqrt(dual / max(exact, inexact))


@summing
def _least_stiffness(problem: Problem) -> float:
    """Only the penalty moves an unobserved node, so a weak penalty needs softer edges."""
    lightest = 1.0
    for i in range(problem.a.size):
        lightest = min(lightest, problem.a[i])
    return MIN_STIFFNESS * min(lightest + problem.w[0], 1.0)


@leaf
def _mean_degree(problem: Problem) -> float:
    return max(2 * problem.c.size / problem.y.size, 1.0)
