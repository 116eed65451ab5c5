"""Skip-gram's inner loops.

Several walks advance side by side, one to a lane. Their current nodes form a batch that shares
one set of negatives, weighted to stand for word2vec's, so most of the work is three small matrix
products. Node numbers are unsigned, which spares every access a check for negative indices.
"""

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.compiled import kernel
from evengraph.methods.parts.prefetch import prefetch
from evengraph.methods.parts.walk_kernel import END

SHARED = 32
"""Negatives per batch."""
SATURATED = np.float32(6)
"""As in word2vec, a pair whose logit is this far on the right side is left alone."""
GOLDEN = (5**0.5 - 1) / 2
"""Steps of this share visit every part of a table at even intervals: less noise than chance."""
BLOCK = 32
"""Contexts are padded to a multiple of this, so that no vectorised loop has a remainder."""
UNDER_WAY = np.float32(0.25)
"""The share of a node's move that its contexts see. Chosen to match gensim's validation AUC."""
ZERO, HALF, ONE = np.float32(0), np.float32(0.5), np.float32(1)


@kernel
def thin(walks: Ints, kept: Floats, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Keep each node with its chance and close the gaps. Also return the new lengths."""
    thinned, lengths = np.zeros(walks.shape, np.uint32), np.zeros(len(walks), np.int64)
    for walk in range(len(walks)):
        for node in walks[walk]:
            if node != END and (kept[node] == 1 or rng.random() < kept[node]):
                thinned[walk, lengths[walk]] = node
                lengths[walk] += 1
    return thinned, lengths


@kernel
def train(
    inputs: Floats,
    outputs: Floats,
    walks: Ints,
    lengths: Ints,
    radii: Ints,
    rates: Floats,
    table: Ints,
    negatives: int,
    turns: int,
    lanes: int,
) -> None:
    """Update both tables of vectors in place. A token has a radius, and a walk has a rate."""
    dim, width = inputs.shape[1], walks.shape[1] + BLOCK
    nodes, drawn = np.empty(lanes, np.uint32), np.empty(SHARED, np.uint32)
    contexts, counts = np.zeros((lanes, width), np.uint32), np.empty(lanes, np.int64)
    weights, pulls = np.empty(lanes, np.float32), np.zeros(width, np.float32)
    batch, moves = np.empty((lanes, dim), np.float32), np.empty((lanes, dim), np.float32)
    noise, noise_moves = np.empty((SHARED, dim), np.float32), np.empty((SHARED, dim), np.float32)
    pushes, phase = np.empty((lanes, SHARED), np.float32), 0.0
    for first in range(0, len(walks), lanes):
        rate, last = rates[first], min(first + lanes, len(walks))
        for tick in range(lengths[first:last].max() * turns):
            (step, turn), size = divmod(tick, turns), 0
            for walk in range(first, last):
                if step >= lengths[walk]:
                    continue
                low = max(step - radii[walk, step], 0)
                high, count = min(step + radii[walk, step] + 1, lengths[walk]), 0
                for place in range(low + turn, high, turns):
                    contexts[size, count] = walks[walk, place]
                    count += place != step
                prefetch(inputs, walks[walk, step])
                nodes[size], counts[size] = walks[walk, step], count
                weights[size] = rate * negatives * (high - low - 1) / (turns * SHARED)
                size += 1
            for k in range(SHARED):
                phase += GOLDEN - (phase + GOLDEN >= 1)
                drawn[k] = table[int(phase * (len(table) - 1e-3))]
                prefetch(outputs, drawn[k])
            _gather(inputs, nodes[:size], batch)
            _gather(outputs, drawn, noise)
            _push_apart(batch[:size], noise, weights, pushes[:size], moves[:size], noise_moves)
            # Before the contexts are read: on a small graph, many are among the negatives.
            _scatter(outputs, drawn, noise_moves)
            _pull_together(batch[:size], outputs, contexts, counts, rate, pulls, moves)
            _scatter(inputs, nodes[:size], moves)


@kernel
def _push_apart(
    batch: Floats,
    noise: Floats,
    weights: Floats,
    pushes: Floats,
    moves: Floats,
    noise_moves: Floats,
) -> None:
    """Set the moves of the batch and of its negatives."""
    np.dot(batch, noise.T, pushes)
    for lane in range(len(batch)):
        weight = weights[lane]
        for k in range(len(noise)):
            pushes[lane, k] = weight * error(ZERO, pushes[lane, k])
    np.dot(pushes.T, batch, noise_moves)
    # Pair by pair, a node would find a negative half moved, on average. Without this the output
    # vectors outgrow the input vectors, which costs link AUC.
    for k in range(len(noise)):
        for j in range(noise.shape[1]):
            noise[k, j] += HALF * noise_moves[k, j]
    np.dot(pushes, noise, moves)


@kernel
def _pull_together(
    batch: Floats,
    outputs: Floats,
    contexts: Ints,
    counts: Ints,
    rate: np.float32,
    pulls: Floats,
    moves: Floats,
) -> None:
    """Add to the moves of the batch, and move its contexts. Four at a time saves loads."""
    dim = batch.shape[1]
    for lane in range(len(batch)):
        count, near = counts[lane], contexts[lane]
        if lane + 1 < len(batch):
            for k in range(counts[lane + 1]):
                prefetch(outputs, contexts[lane + 1, k])
        for k in range(0, count, 4):
            a, b, c, d = near[k], near[k + 1], near[k + 2], near[k + 3]
            w = x = y = z = ZERO
            for j in range(dim):
                w += batch[lane, j] * outputs[a, j]
                x += batch[lane, j] * outputs[b, j]
                y += batch[lane, j] * outputs[c, j]
                z += batch[lane, j] * outputs[d, j]
            pulls[k], pulls[k + 1], pulls[k + 2], pulls[k + 3] = w, x, y, z
        for k in range((count + BLOCK - 1) // BLOCK * BLOCK):
            pulls[k] = rate * error(ONE, pulls[k]) if k < count else ZERO
        for k in range(0, count, 4):
            a, b, c, d = near[k], near[k + 1], near[k + 2], near[k + 3]
            w, x, y, z = pulls[k], pulls[k + 1], pulls[k + 2], pulls[k + 3]
            for j in range(dim):
                moves[lane, j] += (
                    w * outputs[a, j] + x * outputs[b, j] + y * outputs[c, j] + z * outputs[d, j]
                )
        for j in range(dim):
            batch[lane, j] += UNDER_WAY * moves[lane, j]
        for k in range(count):
            a, w = near[k], pulls[k]
            for j in range(dim):
                outputs[a, j] += w * batch[lane, j]


@kernel
def error(truth: np.float32, logit: np.float32) -> np.float32:
    """truth − σ(logit). The exponential is a series squared four times, which vectorises."""
    x = max(min(logit, SATURATED), -SATURATED) * np.float32(-1 / 16)
    power = ONE + x * (ONE + x * (HALF + x * (np.float32(1 / 6) + x * np.float32(1 / 24))))
    for _ in range(4):
        power *= power
    return truth - ONE / (ONE + power) if logit * (truth + truth - ONE) < SATURATED else ZERO


@kernel
def _gather(vectors: Floats, rows: Ints, into: Floats) -> None:
    for i, row in enumerate(rows):
        for j in range(vectors.shape[1]):
            into[i, j] = vectors[row, j]


@kernel
def _scatter(vectors: Floats, rows: Ints, moves: Floats) -> None:
    for i, row in enumerate(rows):
        for j in range(vectors.shape[1]):
            vectors[row, j] += moves[i, j]
