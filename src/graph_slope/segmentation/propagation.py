"""Belief propagation in a Potts model where each node chooses among the labels nearest to it.

A message then costs the same however many labels there are.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graph_slope._kernels.adjacency import Adjacency
from graph_slope._kernels.jit import jit
from graph_slope.typing import Floats, Integers

CHOICES = 4
HUGE = 1e100  # A hub's product of messages is rescaled before it overflows.


class Choices(NamedTuple):
    labels: Integers  # (n, CHOICES): the node's own first, and −1 where there are too few.
    slots: NDArray[np.uint8]  # (arcs, CHOICES): where the arc's target holds each, else CHOICES.


@jit
def spread_labels(adjacency: Adjacency, queue: Integers, choices: Choices) -> None:
    """Fill in the choices by a breadth-first search from every node's own label at once.

    The queue holds places in `labels`, flattened: at first each node's own, in order of priority.
    """
    starts, targets = adjacency.starts, adjacency.targets
    labels, slots = choices.labels, choices.slots
    first, last = 0, len(labels)
    while first < last:
        i = queue[first] // CHOICES
        label = labels[i, queue[first] % CHOICES]
        first += 1
        for arc in range(starts[i], starts[i + 1]):
            j = targets[arc]
            for s in range(CHOICES):
                if labels[j, s] < 0:
                    labels[j, s], queue[last] = label, j * CHOICES + s
                    last += 1
                if labels[j, s] == label:
                    slots[arc, queue[first - 1] % CHOICES] = s
                    break


@jit
def sweep(
    adjacency: Adjacency,
    choices: Choices,
    coupling: Floats,
    pull: Floats,
    likelihood: Floats,
    sent: NDArray[np.float32],
    sending: NDArray[np.float32],
    beliefs: Floats,
    scratch: Floats,
) -> tuple[float, float, float]:
    """Update every message at once, so that the nodes' order plays no part.

    An arc carries its source's belief without the target's word, and a last 0. Agreement along
    it is 1 + pull = exp(J · coupling) times as likely as disagreement.

    Returns:
        Σ_i log p(y_i | the other nodes), its slope in J, and the sum of its terms' squared slopes.
    """
    starts, twins = adjacency.starts, adjacency.twins
    labels, slots = choices.labels, choices.slots
    prior, agreement = scratch[0], scratch[1]
    score = slope = information = 0.0
    for i in range(len(beliefs)):
        for s in range(CHOICES):
            prior[s], agreement[s] = labels[i, s] >= 0, 0.0
        for arc in range(starts[i], starts[i + 1]):
            twin, largest = twins[arc], 0.0
            for s in range(CHOICES):
                heard = sent[twin, slots[arc, s]]
                message = 1 + pull[arc] * heard
                sending[arc, s] = inverse = 1 / message
                prior[s] *= message
                agreement[s] += coupling[arc] * (1 + pull[arc]) * heard * inverse
                largest += prior[s]
            if largest > HUGE:
                for s in range(CHOICES):
                    prior[s] /= largest
        before = after = agreed_before = agreed_after = 0.0
        for s in range(CHOICES):
            beliefs[i, s] = joint = prior[s] * likelihood[i, s]
            before, agreed_before = before + prior[s], agreed_before + prior[s] * agreement[s]
            after, agreed_after = after + joint, agreed_after + joint * agreement[s]
        term = agreed_after / after - agreed_before / before
        score += np.log(after / before)
        slope, information = slope + term, information + term * term
        for s in range(CHOICES):
            beliefs[i, s] /= after
        for arc in range(starts[i], starts[i + 1]):
            total = 0.0
            for s in range(CHOICES):
                total += beliefs[i, s] * sending[arc, s]
            scale = 1 / total
            for s in range(CHOICES):
                sending[arc, s] *= beliefs[i, s] * scale
    return score, slope, information
