"""What a method gives back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from evengraph.arrays import Floats, Ints
from evengraph.errors import FitError

PAIRS_AT_ONCE = 16_384


@dataclass(frozen=True, eq=False, kw_only=True)
class Scorer(ABC):
    """Scores node pairs; higher is more likely a link. Its fields are arrays, so it is storable."""

    logits: bool
    """Whether the logistic function turns the scores into probabilities."""
    all_pairs: ClassVar[bool] = True
    """If not, it has scores for the evaluated pairs only, and so recommends nothing."""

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


def distance_scorer(vectors: Floats, steepness: float, bias: Floats, offset: float) -> Bilinear:
    """The logit bias[u] + bias[v] + offset − steepness · ‖z_u − z_v‖², as a dot product."""
    vectors = vectors.astype(float)
    own, ones = bias - steepness * np.square(vectors).sum(axis=1), np.ones(len(vectors))
    left = np.column_stack([2 * steepness * vectors, own, ones])
    return Bilinear(
        left=left, right=np.column_stack([vectors, ones, own]), offset=offset, logits=True
    )


def dot_scorer(vectors: Floats, *, logits: bool = True) -> Bilinear:
    return Bilinear(left=vectors.astype(float), right=vectors.astype(float), logits=logits)


@dataclass(frozen=True, eq=False)
class TripleScorer:
    """The score of (h, r, t) is Re Σ_j e_hj · w_rj · conj(e_tj): DistMult if real, else ComplEx."""

    entities: NDArray[Any]
    """A stack of tables, each with one row per node."""
    relations: NDArray[Any]
    table_of_relation: Ints

    @classmethod
    def of_vectors(cls, vectors: Floats, relations: int) -> Self:
        """The dot product, whatever the relation."""
        return cls(vectors[None], np.ones((relations, vectors.shape[1])), np.zeros(relations, int))

    def score_ends(self, known: Ints, relation: int, *, heads: bool) -> Floats:
        """Score every node as the missing tail, or head, of each known end."""
        table, turn = self.entities[self.table_of_relation[relation]], self.relations[relation]
        return np.real((table[known] * (turn.conj() if heads else turn)) @ table.conj().T)


@dataclass(frozen=True, eq=False)
class Fitted:
    """Without predictions of its own, a method is scored by the common classifier."""

    embedding: Floats | None = None
    """One row per node, in the graph's order."""
    scorer: Scorer | None = None
    class_probabilities: Floats | None = None
    """One row per node, one column per class."""
    counterfactual_classes: Ints | None = None
    """The predicted classes once every node's attribute is flipped, if it is an input."""
    noisy_classes: Ints | None = None
    """The predicted classes with standard normal noise on the features: a row for each draw."""
    triples: TripleScorer | None = None
    node_values: Floats | None = None
    """One per node: its predicted outcome in regression, or its priority as a cascade's start."""

    def vectors(self) -> Floats:
        """Return the embedding in double precision."""
        if self.embedding is None:
            raise FitError("The method gave no embedding.")
        return self.embedding.astype(float)
