"""Graph-Lasso, exactly, by minimum cuts.

A region is optimal at its mean level if a flow within the capacities w·c balances it. If none
does, the minimum cut separates the nodes that end above that level from those that end below, and
each side is solved in turn from the same flow (Hochbaum; Chambolle and Darbon). A few sweeps of
coordinate descent guess most cuts first; any that prove wrong are undone.
"""

import numpy as np

from graph_slope._kernels.adjacency import Adjacency
from graph_slope._kernels.jit import ONE, jit, leaf
from graph_slope.solvers.certificate import lasso_gap
from graph_slope.solvers.lasso.descent import descend
from graph_slope.solvers.lasso.flow import UNSEEN, FlowNetwork, balance, drain, search
from graph_slope.solvers.problem import ROUNDING_TIE, Batch, Problem, imbalance, problem_of
from graph_slope.solvers.regions import fuse, smallest_jump
from graph_slope.typing import Floats, Indices

GUESSED_JUMP = 0.01  # Of w: a saturated edge is guessed to be cut if it jumps by more.
MAX_ROUNDS = 12  # Should the guess still be wrong after this many, all its cuts are undone.
UNBOUNDED = 4.0  # A level beyond all of y.


@jit
def solve_by_cuts(batch: Batch, adjacency: Adjacency) -> None:
    arcs = adjacency.arcs
    n, p = adjacency.starts.size - 1, arcs.size
    network = FlowNetwork(
        starts=adjacency.starts,
        targets=adjacency.targets,
        twins=adjacency.twins,
        capacity=np.empty(2 * p),
        flow=np.empty(2 * p),
        excess=np.empty(n),
        depth=np.empty(n, np.int32),
        queue=np.empty(n + 1, np.uint32),
        parent_arcs=np.empty(n + 1, np.uint32),
        active=np.empty(n, np.uint32),
        interrupted=batch.interrupted,
    )
    seeds, region = np.empty(n + 3 * p, np.uint32), np.empty(n, np.uint32)
    for s in range(len(batch.y)):
        if batch.interrupted[0]:
            return
        problem, beta, theta = problem_of(batch, s), batch.beta[s], batch.theta[s]
        tie = ROUNDING_TIE * problem.resolution
        descend(problem, adjacency.starts, beta, theta, network.excess)
        _guess_cuts(problem, network, arcs, beta, theta)
        for i in range(n):
            seeds[i] = n - 1 - i
        n_seeds, rounds = n, 0
        while n_seeds and not network.interrupted[0]:
            _settle(problem, network, beta, seeds, n_seeds, region, 1e-3 * tie)
            rounds += 1
            n_seeds = _undo_wrong_cuts(problem, network, arcs, beta, seeds, rounds, 1e-3 * tie)
        w = problem.w[0]
        for e in range(p):
            theta[e] = min(max(network.flow[arcs[e]] / problem.c[e], -w), w)
        if smallest_jump(problem, beta) <= tie:
            fuse(problem, beta, tie)
        signal = batch.signals[s]
        signal.gap, signal.iterations = lasso_gap(problem, beta, theta, network.excess), rounds
        signal.converged = signal.gap <= problem.gap_limit


@leaf
def _guess_cuts(
    problem: Problem, network: FlowNetwork, arcs: Indices, beta: Floats, theta: Floats
) -> None:
    tail, head, c = problem.tail, problem.head, problem.c
    w = problem.w[0]
    imbalance(problem, beta, theta, network.excess)
    for e in range(c.size):
        pull = theta[e] * (beta[tail[e]] - beta[head[e]])
        cut = (abs(theta[e]) == w) & (pull > GUESSED_JUMP * w * w)
        forward, backward = arcs[e], network.twins[arcs[e]]
        network.capacity[forward] = network.capacity[backward] = (1 - 2 * cut) * w * c[e]
        network.flow[forward], network.flow[backward] = theta[e] * c[e], -theta[e] * c[e]


@leaf
def _settle(
    problem: Problem,
    network: FlowNetwork,
    beta: Floats,
    seeds: Indices,
    n_seeds: int,
    region: Indices,
    tiny: float,
) -> None:
    """Solve the regions that hold the seeds, given the flows across their boundaries."""
    starts, targets, twins, depth = network.starts, network.targets, network.twins, network.depth
    capacity, excess, queue, a = network.capacity, network.excess, network.queue, problem.a
    for i in range(depth.size):
        depth[i] = UNSEEN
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
def _undo_wrong_cuts(
    problem: Problem,
    network: FlowNetwork,
    arcs: Indices,
    beta: Floats,
    seeds: Indices,
    rounds: int,
    tiny: float,
) -> int:
    """Restore each cut edge whose flow runs uphill, seed its region, and count the seeds."""
    capacity, n_seeds = network.capacity, 0
    if rounds > MAX_ROUNDS:
        return 0
    for e in range(arcs.size):
        arc, i, j = arcs[e], problem.tail[e], problem.head[e]
        uphill = network.flow[arc] * (beta[i] - beta[j]) < tiny * capacity[arc]
        if (capacity[arc] < 0) & (uphill | (rounds == MAX_ROUNDS)):
            capacity[arc] = capacity[network.twins[arc]] = -capacity[arc]
            seeds[n_seeds], n_seeds = i, n_seeds + 1
    return n_seeds
