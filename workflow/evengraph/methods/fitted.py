"""What a method gives back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.errors import FitError

PAIRS_AT_ONCE = 16_384


@dataclass(frozen=True, eq=False, kw_only=True)
class Scorer(ABC):
    """Scores node pairs; higher is more likely a link. Its fields are arrays, so it is storable."""

    logits: bool
    """Whether the logistic function turns the scores into probabilities."""

    @abstractmethod
    def score_pairs(self, first: Ints, second: Ints) -> Floats:
        """Score first[i] with second[i]."""

    @abstractmethod
    def score_block(self, sources: Ints, targets: slice) -> Floats:
        """Score every source with every target."""

    def score(self, pairs: Ints) -> Floats:
        parts = np.array_split(pairs, len(pairs) // PAIRS_AT_ONCE + 1)
        return np.concatenate([self.score_pairs(*part.T) for part in parts])


@dataclass(frozen=True, eq=False, kw_only=True)
class Bilinear(Scorer):
    """The score of (u, v) is left[u] · right[v] + offset."""

    left: Floats
    right: Floats
    offset: float = 0.0

    def score_pairs(self, first: Ints, second: Ints) -> Floats:
        return np.einsum("ij,ij->i", self.left[first], self.right[second]) + self.offset

    def score_block(self, sources: Ints, targets: slice) -> Floats:
        return self.left[sources] @ self.right[targets].T + self.offset


@dataclass(frozen=True, eq=False)
class Fitted:
    """Without predictions of its own, a method is scored by the common classifier."""

    embedding: Floats | None = None
    """One row per node, in the graph's order."""
    scorer: Scorer | None = None
    class_probabilities: Floats | None = None
    """One row per node, one column per class."""

    def vectors(self) -> Floats:
        """Return the embedding in double precision."""
        if self.embedding is None:
            raise FitError("The method gave no embedding.")
        return self.embedding.astype(float)
