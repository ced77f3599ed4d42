"""Sorting magnitudes that were nearly in order one iteration ago."""

from typing import NamedTuple

import numpy as np

from graph_slope._kernels.jit import ONE, inner, leaf, signed, unsigned
from graph_slope.typing import Floats, Indices

BUCKETS_PER_KEY = 2
MAX_EXCHANGES = 16


class Ranking(NamedTuple):
    """Magnitudes in decreasing order, where each came from, and room to work on them."""

    keys: Floats
    order: Indices
    spare_keys: Floats
    spare_order: Indices
    spare_places: Floats
    bucket_of: Indices
    bucket_starts: Indices


@inner
def new_ranking(size: int) -> Ranking:
    order = np.empty(size, np.uint32)
    for j in range(size):
        order[j] = j
    return Ranking(
        keys=np.empty(size),
        order=order,
        spare_keys=np.empty(size + 1),
        spare_order=np.empty(size + 1, np.uint32),
        spare_places=np.empty(size + 1),
        bucket_of=np.empty(size, np.uint32),
        bucket_starts=np.empty(BUCKETS_PER_KEY * size + 1, np.uint32),
    )


@leaf
def rank(ranking: Ranking, v: Floats, size: int) -> None:
    """Sort the first `size` places of the ranking by |v|, in linear time on most inputs."""
    keys, order = ranking.keys[:size], ranking.order[:size]
    for j in range(size):
        keys[j] = abs(v[order[j]])
    sort(ranking, keys, order)


@leaf
def sort(ranking: Ranking, keys: Floats, order: Indices) -> None:
    """Sort a stretch of the ranking whose keys, all ≥ 0, are already filled in."""
    size, descents = keys.size, 0
    for j in range(1, size):
        descents += keys[j] > keys[j - 1]
    if descents == 0 or (descents < max(size // 3, 8) and _polish(keys, order, descents)):
        return
    _distribute(ranking, keys, order)
    if not _polish(keys, order, descents):
        _merge_sort(ranking, keys, order)


@leaf
def _polish(keys: Floats, order: Indices, descents: int) -> bool:
    """Finish the sort if no key is far from its place.

    While many neighbours are out of order, exchanging them in pairs needs no branch and vectorises.
    """
    for turn in range(MAX_EXCHANGES):
        if descents < keys.size // 64 + 16:
            break
        descents, first = 0, turn % 2
        for pair in range((keys.size - first) // 2):
            j = unsigned(first + 2 * pair)
            left, right, one, other = keys[j], keys[j + ONE], order[j], order[j + ONE]
            swap = right > left
            keys[j], keys[j + ONE] = right if swap else left, left if swap else right
            order[j], order[j + ONE] = other if swap else one, one if swap else other
            descents += swap
    return _insert(keys, order)


@leaf
def _insert(keys: Floats, order: Indices) -> bool:
    """Insertion sort, which gives up when it has moved each key several times over."""
    moves_left = 4 * keys.size + 64
    for j in range(1, keys.size):
        key = keys[j]
        if key > keys[j - 1]:
            index, i = order[j], unsigned(j)
            while i and key > keys[i - ONE]:
                keys[i], order[i] = keys[i - ONE], order[i - ONE]
                i -= ONE
            keys[i], order[i] = key, index
            moves_left -= j - signed(i)
            if moves_left < 0:
                return False
    return True


@leaf
def _distribute(ranking: Ranking, keys: Floats, order: Indices) -> None:
    """Bucket by typical / (typical + key), which evens out a long tail and tames outliers."""
    size, starts, bucket_of = keys.size, ranking.bucket_starts, ranking.bucket_of
    last = BUCKETS_PER_KEY * size
    low, high = keys[size // 2 - 1], keys[size // 2]
    typical = max(low, high, keys[size // 3], 1e-290)
    for b in range(last + 1):
        starts[b] = 0
    for j in range(size):
        bucket_of[j] = last * (typical / (typical + keys[j]))
        ranking.spare_keys[j], ranking.spare_order[j] = keys[j], order[j]
    for j in range(size):
        starts[bucket_of[j]] += 1
    total = 0
    for b in range(last + 1):
        starts[b], total = total, total + starts[b]
    for j in range(size):
        place = starts[bucket_of[j]]
        starts[bucket_of[j]] = place + 1
        keys[place], order[place] = ranking.spare_keys[j], ranking.spare_order[j]


@leaf
def _merge_sort(ranking: Ranking, keys: Floats, order: Indices) -> None:
    """The guard against crowded buckets. Runs that are already in order cost one comparison."""
    run = 1
    while run < keys.size:
        for middle in range(run, keys.size, 2 * run):
            if keys[middle] <= keys[middle - 1]:
                continue
            start, stop = middle - run, min(middle + run, keys.size)
            for i in range(run):
                ranking.spare_keys[i], ranking.spare_order[i] = keys[start + i], order[start + i]
            right = middle
            for left in range(run):
                key = ranking.spare_keys[left]
                while right < stop and keys[right] > key:
                    keys[start], order[start] = keys[right], order[right]
                    start, right = start + 1, right + 1
                keys[start], order[start] = key, ranking.spare_order[left]
                start += 1
        run *= 2
