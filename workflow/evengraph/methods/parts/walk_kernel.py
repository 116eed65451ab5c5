"""Weighted second-order random walks, in memory that is linear in the edges."""

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.compiled import kernel

END = -1
"""Fills a walk after it reaches a node with no way out."""
PROPOSALS = 50


def walk(
    weights: sparse.csr_array,
    starts: Ints,
    length: int,
    p: float,
    q: float,
    rng: np.random.Generator,
) -> Ints:
    """Walk once from each start, stepping in proportion to the weights.

    After a step t → v, node2vec scales the weight of going on to x by 1/p if x is t, by 1 if t has
    an edge to x, and by 1/q otherwise.
    """
    weights = weights.sorted_indices()
    offsets, targets = weights.indptr.astype(np.int64), weights.indices.astype(np.int32)
    starts = starts.astype(np.int32)
    return _walk(offsets, targets, weights.data.astype(float), starts, length, 1 / p, 1 / q, rng)


@kernel
def _walk(
    offsets: Ints,
    targets: Ints,
    weights: Floats,
    starts: Ints,
    length: int,
    back: float,
    away: float,
    rng: np.random.Generator,
) -> Ints:
    cumulative = np.empty_like(weights)
    for node in range(len(offsets) - 1):
        row = slice(offsets[node], offsets[node + 1])
        cumulative[row] = np.cumsum(weights[row])
    largest = max(back, 1.0, away)
    walks = np.full((len(starts), length), END, dtype=np.int32)
    walks[:, 0] = starts
    for path in walks:
        for step in range(1, length):
            low, high = offsets[path[step - 1]], offsets[path[step - 1] + 1]
            if low == high:
                break
            if step == 1 or back == away == 1:
                path[step] = targets[low + _pick(cumulative[low:high], rng)]
                continue
            came_from = path[step - 2]
            near = targets[offsets[came_from] : offsets[came_from + 1]]
            # Rejection sampling is exact, and needs no table per edge.
            for _ in range(PROPOSALS):
                candidate = targets[low + _pick(cumulative[low:high], rng)]
                if rng.random() * largest < _bias(candidate, came_from, near, back, away):
                    path[step] = candidate
                    break
            else:
                biased = weights[low:high].copy()
                for i in range(high - low):
                    biased[i] *= _bias(targets[low + i], came_from, near, back, away)
                path[step] = targets[low + _pick(np.cumsum(biased), rng)]
    return walks


@kernel
def _pick(cumulative: Floats, rng: np.random.Generator) -> int:
    position = np.searchsorted(cumulative, rng.random() * cumulative[-1], side="right")
    return min(int(position), len(cumulative) - 1)


@kernel
def _bias(candidate: int, came_from: int, near: Ints, back: float, away: float) -> float:
    if candidate == came_from:
        return back
    position = np.searchsorted(near, candidate)
    return 1.0 if position < len(near) and near[position] == candidate else away
