"""What all walk methods do: weigh the steps, walk, and train skip-gram."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import sparse

from evengraph.arrays import Ints
from evengraph.errors import FitError
from evengraph.graph import Graph
from evengraph.methods.declaration import Protects, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import WalkParams
from evengraph.methods.view import View
from evengraph.randomness import stream

WALKS_SUPPORT = Supports(directed=True, bipartite=True, weights=True, redraws=True)
WALKS_PROTECT = Protects(many_groups=True, several=True, missing="They form one more group.")

StepWeights = Callable[[Graph], sparse.csr_array]


class WalkBudget(Protocol):
    @property
    def walks_per_node(self) -> int: ...
    @property
    def walk_length(self) -> int: ...


def edge_weights(graph: Graph) -> sparse.csr_array:
    return graph.adjacency


@dataclass(frozen=True, eq=False)
class Rounds:
    """In each round, one walk from every node with an out-edge, in a new order.

    Only one round is in memory at a time: each pass walks the same walks again.
    """

    view: View
    budget: WalkBudget
    seed: int
    step_weights: StepWeights = edge_weights
    p: float = 1
    q: float = 1

    def __iter__(self) -> Iterator[Ints]:
        from evengraph.methods.parts.walk_kernel import walk

        walk_rng, mask_rng = stream(self.seed, "walks"), stream(self.seed, "masks")
        for done in range(self.budget.walks_per_node):
            if not done or self.view.survival is not None:
                weights = self.step_weights(self.view.draw(mask_rng))
            starts = walk_rng.permutation(np.flatnonzero(np.diff(weights.indptr)))
            yield walk(weights, starts, self.budget.walk_length, self.p, self.q, walk_rng)

    def visits(self) -> Ints:
        """How often each node is on a walk."""
        from evengraph.methods.parts.walk_kernel import END

        counts = np.zeros(self.view.graph.n_nodes, dtype=np.int64)
        for walks in self:
            counts += np.bincount(walks[walks != END], minlength=len(counts))
        return counts


def embed_walks(
    view: View,
    params: WalkParams,
    seed: int,
    step_weights: StepWeights = edge_weights,
    p: float = 1,
    q: float = 1,
) -> Fitted:
    if params.trainer == "gensim":
        from evengraph.methods.parts.skipgram_gensim import train_skipgram
    else:
        from evengraph.methods.parts.skipgram import train_skipgram

    rounds = Rounds(view, params, seed, step_weights, p, q)
    counts = rounds.visits()
    if not counts.any():
        raise FitError("No walk could take a step: the graph has no edge left.")
    embedding = train_skipgram(rounds, counts, params, seed)
    embedding[counts == 0] = 0  # A node on no walk would keep its random start.
    return Fitted(embedding)
