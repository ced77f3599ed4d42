"""The posterior of a Potts model, with its levels and coupling fitted along the way."""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.adjacency import Adjacency
from graph_slope.segmentation.merging import rounded
from graph_slope.segmentation.propagation import CHOICES, HUGE, Choices, spread_labels, sweep
from graph_slope.segmentation.readings import Readings, sum_by
from graph_slope.typing import Floats, Integers

SWEEPS = 3  # The levels and the coupling move after each round of sweeps.
SETTLED = 0.1  # the log-likelihood that a round is worth, over all nodes
LONGEST_STEP = 0.2  # of the coupling, as a share of itself
STRONGEST_EDGE = 30.0  # the log-odds of agreement that single precision can still carry


class Posterior(NamedTuple):
    mean: Floats
    variance: Floats
    labels: Integers  # the likeliest of each node
    score: float  # Σ_i log p(y_i | the other nodes), up to a constant
    n_levels: int


def infer(
    data: Readings, adjacency: Adjacency, labels: Integers, rounds: int, rival: float = -np.inf
) -> Posterior:
    """Start from these labels, each of which has a level, and take at most so many rounds.

    A priori, a labelling's probability is proportional to exp(J Σ_e c_e [e's ends agree]).
    The levels follow EM, and J climbs the likelihood of each node given the others.
    It gives up once it could not reach the score `rival` at its present pace.
    """
    y, a = data.y[:, None], data.a[:, None]
    levels, choices = _nearest_levels(data, adjacency, labels)
    options, lacking = choices.labels.clip(0), np.where(choices.labels < 0, np.inf, 0)
    weights = np.empty(len(adjacency.twins))
    weights[adjacency.arcs] = weights[adjacency.twins[adjacency.arcs]] = data.coupling
    sent, sending = np.zeros((2, len(weights), CHOICES + 1), np.float32)
    sent[:, 0], coupling, dispersion = 1, _first_coupling(data, labels), 1.0
    beliefs, scratch, mean = np.empty(options.shape), np.empty((2, CHOICES)), levels[options[:, 0]]
    score = -np.inf
    for left in reversed(range(rounds)):
        earlier = score
        misfit = a * data.deviance(y, levels[options])
        cost = misfit / dispersion + lacking
        least = np.minimum.reduce(tuple(cost.T))
        likelihood = np.exp(np.maximum(least[:, None] - cost, -np.log(HUGE)))
        pull = np.expm1(np.minimum(coupling * weights, STRONGEST_EDGE))
        for _ in range(SWEEPS):
            score, slope, information = sweep(
                adjacency, choices, weights, pull, likelihood, sent, sending, beliefs, scratch
            )
            sent, sending = sending, sent
        score -= least.sum() + data.size * np.log(dispersion) / 2
        dispersion = data.dispersion(float(np.vdot(beliefs, misfit)))
        step = slope / (information + 1 / coupling**2)
        coupling += float(np.clip(step, -LONGEST_STEP * coupling, LONGEST_STEP * coupling))
        shares = a * beliefs
        mass, total = (sum_by(options.ravel(), w.ravel()) for w in (shares, shares * y))
        held = mass > 1 / HUGE
        levels[held] = data.levels(mass[held], total[held])
        before, mean = mean, np.einsum("is,is->i", beliefs, levels[options])
        if data.a @ data.deviance(before, mean) + slope * step / 2 < SETTLED:
            break
        if rival - score > left * abs(score - earlier):
            break
    likeliest = options[np.arange(len(mean)), beliefs.astype(np.float32).argmax(axis=1)]
    n_levels = int(np.count_nonzero(np.bincount(likeliest)))
    variance = np.einsum("is,is->i", beliefs, (levels[options] - mean[:, None]) ** 2)
    return Posterior(mean, variance, likeliest, score, n_levels)


def _first_coupling(data: Readings, labels: Integers) -> float:
    """On a path, this is the J under which these labels change as often as expected."""
    tail, head = data.graph.edges.T
    cut = data.coupling @ (labels[tail] != labels[head])
    return 2 * float(np.log1p(data.coupling.sum() / (cut + 1)))


def _nearest_levels(
    data: Readings, adjacency: Adjacency, labels: Integers
) -> tuple[Floats, Choices]:
    """The distinct levels, and each node's choices. Of two as near, the heavier is first."""
    labels = np.unique(labels, return_inverse=True)[1]
    levels = data.levels(*data.totals(labels))
    labels = np.unique(rounded(levels - data.mean), return_inverse=True)[1][labels]
    mass, total = data.totals(labels)
    n = len(labels)
    choices = Choices(
        np.full((n, CHOICES), -1), np.full((len(adjacency.twins), CHOICES), CHOICES, np.uint8)
    )
    choices.labels[:, 0] = labels
    queue = np.empty(n * CHOICES, np.int64)
    queue[:n] = CHOICES * np.lexsort((labels, -rounded(mass)[labels]))
    spread_labels(adjacency, queue, choices)
    return data.levels(mass, total), choices
