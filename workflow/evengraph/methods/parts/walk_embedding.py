"""What all walk methods do: weigh the steps, walk, and train skip-gram."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from scipy import sparse

from evengraph.arrays import Ints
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


def walk_rounds(
    view: View,
    params: WalkBudget,
    seed: int,
    step_weights: StepWeights = edge_weights,
    p: float = 1,
    q: float = 1,
) -> list[Ints]:
    """In each round, walk once from every node with an out-edge, in a new order."""
    from evengraph.methods.parts.walk_kernel import walk

    walk_rng, mask_rng = stream(seed, "walks"), stream(seed, "masks")
    rounds: list[Ints] = []
    for _ in range(params.walks_per_node):
        if not rounds or view.survival is not None:
            weights = step_weights(view.draw(mask_rng))
        starts = walk_rng.permutation(np.flatnonzero(np.diff(weights.indptr)))
        rounds.append(walk(weights, starts, params.walk_length, p, q, walk_rng))
    return rounds


def embed_walks(
    view: View,
    params: WalkParams,
    seed: int,
    step_weights: StepWeights = edge_weights,
    p: float = 1,
    q: float = 1,
) -> Fitted:
    from evengraph.methods.parts.skipgram import train_skipgram

    rounds = walk_rounds(view, params, seed, step_weights, p, q)
    return Fitted(train_skipgram(rounds, view.graph.n_nodes, params, seed))
