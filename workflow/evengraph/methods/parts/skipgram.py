"""Skip-gram with negative sampling, on walks: word2vec's objective and schedule, in batches."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from threadpoolctl import threadpool_limits

from evengraph.arrays import Floats, Ints
from evengraph.methods.parts.params import WalkParams
from evengraph.methods.parts.skipgram_kernel import thin, train
from evengraph.methods.parts.walk_embedding import Rounds
from evengraph.methods.parts.walk_kernel import END
from evengraph.randomness import stream

# These four are gensim's defaults.
FIRST_RATE, LAST_RATE = 0.025, 0.0001
FREQUENT = 0.001
NOISE_EXPONENT = 0.75

FIRST_LANES, MOST_LANES = 16, 32
"""Walks that advance side by side. Four times the first number diverges at the first rate."""
NEGATIVES_PER_TURN = 64
"""A node that is due more than these, on average, takes its update in several turns."""
TOKENS_AT_ONCE = 2**20


def train_skipgram(rounds: Rounds, counts: Ints, params: WalkParams, seed: int) -> Floats:
    """Return one row per node. `counts` says how often each is on a walk."""
    rng = stream(seed, "skip-gram")
    inputs = (2 * rng.random((len(counts), params.dim), dtype=np.float32) - 1) / params.dim
    outputs = np.zeros_like(inputs)
    kept, noise = chance_to_keep(counts), counts**NOISE_EXPONENT / np.sum(counts**NOISE_EXPONENT)
    contexts = min(params.window + 1, params.walk_length - 1)
    turns = ceil(params.negatives * contexts / NEGATIVES_PER_TURN)
    fall, rate = (FIRST_RATE - LAST_RATE) / (counts.sum() * params.epochs), FIRST_RATE
    with threadpool_limits(1):  # Products this small only lose from threads.
        for walks in _portions(rounds, params.epochs):
            first_rate, rate = rate, rate - fall * np.count_nonzero(walks != END)
            # A batch moves a node in one step, which must stay short: also for a frequent one.
            lanes = min(FIRST_LANES * FIRST_RATE / first_rate, MOST_LANES, 0.5 / noise.max())
            train(
                inputs,
                outputs,
                *thin(walks, kept, rng),
                rng.integers(1, params.window + 1, walks.shape, dtype=np.int16),
                np.linspace(first_rate, rate, len(walks), dtype=np.float32),
                noise_table(noise, 2 * walks.size + 1024, rng),
                params.negatives,
                turns,
                ceil(lanes),
            )
    return inputs


def chance_to_keep(counts: Ints) -> Floats:
    """word2vec's subsampling of frequent tokens."""
    rarity = FREQUENT * counts.sum() / np.maximum(counts, 1)
    return np.minimum(np.sqrt(rarity) + rarity, 1)


def noise_table(shares: Floats, size: int, rng: np.random.Generator) -> Ints:
    """Give each node a run of slots, in proportion to its share and rounded without bias."""
    order = rng.permutation(len(shares)).astype(np.uint32)
    ends = np.floor(np.cumsum(shares[order]) * size + rng.random()).astype(np.int64)
    return np.repeat(order, np.diff(ends, prepend=0))


def _portions(rounds: Rounds, epochs: int) -> Iterator[Ints]:
    for _ in range(epochs):
        for walks in rounds:
            step = TOKENS_AT_ONCE // walks.shape[1]
            yield from (walks[start : start + step] for start in range(0, len(walks), step))
