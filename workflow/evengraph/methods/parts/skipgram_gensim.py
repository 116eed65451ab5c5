"""Skip-gram with negative sampling by gensim: the reference for our own trainer."""

from collections.abc import Iterator

import numpy as np
from gensim.models import Word2Vec

from evengraph.arrays import Floats, Ints
from evengraph.methods.parts.params import WalkParams
from evengraph.methods.parts.walk_embedding import Rounds
from evengraph.methods.parts.walk_kernel import END
from evengraph.randomness import library_seed


def train_skipgram(rounds: Rounds, counts: Ints, params: WalkParams, seed: int) -> Floats:
    """Return one row per node. `counts` says how often each is on a walk."""
    model = untrained(counts, params, seed)
    model.train(_Sentences(rounds), total_words=int(counts.sum()), epochs=params.epochs)
    embedding = np.zeros((len(counts), params.dim), dtype=np.float32)
    embedding[list(map(int, model.wv.index_to_key))] = model.wv.vectors
    return embedding


def untrained(counts: Ints, params: WalkParams, seed: int) -> Word2Vec:
    model = Word2Vec(
        vector_size=params.dim,
        window=params.window,
        negative=params.negatives,
        sg=1,
        min_count=1,
        seed=library_seed(seed, "skip-gram"),
        workers=1,  # More threads race, and the same seed would give other numbers.
    )
    # Words must be strings: gensim confuses integer words with their ranks when it draws negatives.
    model.build_vocab_from_freq({str(node): int(counts[node]) for node in np.flatnonzero(counts)})
    return model


class _Sentences:
    """gensim reads its corpus once per epoch, which a generator would not allow."""

    def __init__(self, rounds: Rounds) -> None:
        self.rounds = rounds

    def __iter__(self) -> Iterator[list[str]]:
        for walks in self.rounds:
            for path, length in zip(walks, (walks != END).sum(axis=1), strict=True):
                yield list(map(str, path[:length].tolist()))
