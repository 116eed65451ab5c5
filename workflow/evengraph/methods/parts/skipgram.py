"""Skip-gram with negative sampling, on walks."""

from collections.abc import Iterator

import numpy as np
from gensim.models import Word2Vec

from evengraph.arrays import Floats, Ints
from evengraph.errors import FitError
from evengraph.methods.parts.params import WalkParams
from evengraph.methods.parts.walk_kernel import END
from evengraph.randomness import library_seed


def train_skipgram(rounds: list[Ints], n_nodes: int, params: WalkParams, seed: int) -> Floats:
    """Return one row per node. A node on no walk gets zeros rather than its random start."""
    counts = np.zeros(n_nodes, dtype=np.int64)
    for walks in rounds:
        counts += np.bincount(walks[walks != END], minlength=n_nodes)
    if not counts.any():
        raise FitError("No walk could take a step: the graph has no edge left.")
    model = Word2Vec(
        vector_size=params.dim,
        window=params.window,
        negative=params.negatives,
        sg=1,
        min_count=1,
        seed=library_seed(seed, "skip-gram"),
        workers=1,  # More threads race, and the same seed would give other numbers.
    )
    model.build_vocab_from_freq({int(node): int(counts[node]) for node in np.flatnonzero(counts)})
    model.train(_Sentences(rounds), total_words=int(counts.sum()), epochs=params.epochs)
    embedding = np.zeros((n_nodes, params.dim), dtype=np.float32)
    embedding[model.wv.index_to_key] = model.wv.vectors
    return embedding


class _Sentences:
    """gensim reads its corpus once per epoch, which a generator would not allow."""

    def __init__(self, rounds: list[Ints]) -> None:
        self.rounds = rounds

    def __iter__(self) -> Iterator[list[int]]:
        for walks in self.rounds:
            for path, length in zip(walks, (walks != END).sum(axis=1), strict=True):
                yield path[:length].tolist()
