"""Graph-Lasso, exactly, by minimum cuts.

A region is optimal at its mean level if a flow within the capacities w·c balances it. If none
does, the minimum cut separates the nodes that end above that level from those that end below, and
each side is solved in turn from the same flow (Hochbaum; Chambolle and Darbon). A few sweeps of
coordinate descent guess most cuts first; any that prove wrong are undone.
"""

import numpy as np

from graph_slope._kernels.jit import ONE, inner, jit, leaf
from graph_slope.solvers.certificate import lasso_gap
from graph_slope.solvers.lasso.descent import descend
from graph_slope.solvers.lasso.flow import UNSEEN, FlowNetwork, balance, drain, search
from graph_slope.solvers.problem import ROUNDING_TIE, Batch, Problem, imbalance, problem_of
from graph_slope.solvers.regions import fuse, smallest_jump
from graph_slope.typing import Floats

GUESSED_JUMP = 0.01  # Of w: a saturated edge is guessed to be cut if it jumps by more.
# The first round also cuts between bands of so many nodes, if at most this share of the edges join
# them. That keeps its regions small enough for the cache, and for threads to share.
BAND, MOST_SEAMS = np.uint32(2**16), 0.02
MAX_ROUNDS = 12  # Should the guess still be wrong after this many, all its cuts are undone.
UNBOUNDED = 4.0  # A level beyond all of y.
TINY = 1e-3 * ROUNDING_TIE  # Of the resolution: an excess or a step that counts as none.


@jit
def solve_by_cuts(batch: Batch, network: FlowNetwork, pausing: bool) -> int:
    """Solve in rounds, which each signal counts as its iterations, from 0.

    If `pausing`, return at each round with the number of its seeds. The caller must `settle` them
    and call again, until the result is 0.
    """
    for s in range(len(batch.y)):
        problem, signal = problem_of(batch, s), batch.signals[s]
        beta, theta = batch.beta[s], batch.theta[s]
        while not batch.interrupted[0]:
            if signal.iterations == 0:
                descend(problem, network.starts, beta, theta, network.excess)
                n_seeds = _guess_cuts(problem, network, beta, theta)
            else:
                n_seeds = _undo_wrong_cuts(problem, network, beta, signal.iterations)
            if n_seeds == 0:
                signal.gap = _certify(problem, network, beta, theta)
                signal.converged = signal.gap <= problem.gap_limit
                break
            signal.iterations += 1
            for i in range(beta.size):
                network.depth[i] = UNSEEN
            if pausing:
                return n_seeds
            settle(problem, network, beta, n_seeds)
    return 0


@leaf
def _guess_cuts(problem: Problem, network: FlowNetwork, beta: Floats, theta: Floats) -> int:
    """Set up the network from θ, seed every node, and count the seeds."""
    tail, head, c, arcs = problem.tail, problem.head, problem.c, network.arcs
    n, w = beta.size, problem.w[0]
    imbalance(problem, beta, theta, network.excess)
    seams = 0
    for e in range(c.size):
        seams += tail[e] // BAND != head[e] // BAND
    banded = seams <= MOST_SEAMS * c.size
    for e in range(c.size):
        pull = theta[e] * (beta[tail[e]] - beta[head[e]])
        cut = (abs(theta[e]) == w) & (pull > GUESSED_JUMP * w * w)
        cut |= banded & (tail[e] // BAND != head[e] // BAND)
        forward, backward = arcs[e], network.twins[arcs[e]]
        network.capacity[forward] = network.capacity[backward] = (1 - 2 * cut) * w * c[e]
        network.flow[forward], network.flow[backward] = theta[e] * c[e], -theta[e] * c[e]
    for i in range(n):
        network.seeds[i] = n - 1 - i
    return n


@leaf
def settle(problem: Problem, network: FlowNetwork, beta: Floats, n_seeds: int) -> None:
    """Solve the regions that hold the seeds, given the flows across their boundaries."""
    starts, targets, twins, depth = network.starts, network.targets, network.twins, network.depth
    capacity, excess, queue, a = network.capacity, network.excess, network.queue, problem.a
    seeds, region, tiny = network.seeds, network.region, TINY * problem.resolution
    while n_seeds and not network.interrupted[0]:
        n_seeds -= 1
        seed = seeds[n_seeds]
        if depth[seed] != UNSEEN:
            continue
        queue[0], depth[seed] = seed, 0
        size, _ = search(network, 1, 0.0, 1, 1.0)
        level, surplus, mass = beta[seed], 0.0, 0.0
        for k in range(size):
            region[k] = i = queue[k]
            surplus += excess[i] + a[i] * (beta[i] - level)
            mass += a[i]
        # Only a wrong guess leaves a surplus that no level can absorb; this level exposes it.
        absorbed = abs(surplus) < 2 * UNBOUNDED * mass
        hopeless = not absorbed and abs(surplus) > tiny + 1e-14 * problem.w[0]
        if hopeless:
            level = np.copysign(UNBOUNDED, surplus)
        elif absorbed:
            level += surplus / mass
        for i in region[:size]:
            excess[i] += a[i] * (beta[i] - level)
            beta[i] = level
        if size == 1 or hopeless:
            continue
        drain(network, 1, size)
        if not balance(network, region[:size], tiny + 1e-15 * abs(level)):
            continue
        before = n_seeds
        for i in region[:size]:
            for arc in range(starts[i], starts[i + ONE]):
                if capacity[arc] > 0 and depth[targets[arc]] != depth[i]:
                    capacity[arc] = capacity[twins[arc]] = -capacity[arc]
                    seeds[n_seeds], seeds[n_seeds + 1] = i, targets[arc]
                    n_seeds += 2
        if n_seeds > before:
            for i in region[:size]:
                depth[i] = UNSEEN


@leaf
def _undo_wrong_cuts(problem: Problem, network: FlowNetwork, beta: Floats, rounds: int) -> int:
    """Restore each cut edge that is not full or runs uphill, seed its region, and count them."""
    capacity, arcs, seeds = network.capacity, network.arcs, network.seeds
    n_seeds, tiny = 0, TINY * problem.resolution
    if rounds > MAX_ROUNDS:
        return 0
    for e in range(arcs.size):
        arc, i, j = arcs[e], problem.tail[e], problem.head[e]
        uphill = network.flow[arc] * (beta[i] - beta[j]) < tiny * capacity[arc]
        slack = abs(network.flow[arc]) < -capacity[arc]
        if (capacity[arc] < 0) & (uphill | slack | (rounds == MAX_ROUNDS)):
            capacity[arc] = capacity[network.twins[arc]] = -capacity[arc]
            seeds[n_seeds], n_seeds = i, n_seeds + 1
    return n_seeds


@inner
def _certify(problem: Problem, network: FlowNetwork, beta: Floats, theta: Floats) -> float:
    """Read θ from the flow, fuse the ties that rounding broke, and return the gap."""
    w, tie = problem.w[0], ROUNDING_TIE * problem.resolution
    for e in range(theta.size):
        theta[e] = min(max(network.flow[network.arcs[e]] / problem.c[e], -w), w)
    if smallest_jump(problem, beta) <= tie:
        fuse(problem, beta, tie)
    return lasso_gap(problem, beta, theta, network.excess)
