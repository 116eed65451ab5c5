"""No choice of influencers is the true one. It is compared with the greedy choice."""

from dataclasses import dataclass

import numpy as np

from evengraph.arrays import Ints
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.metrics.cascades import greedy_starts
from evengraph.randomness import stream


@dataclass(frozen=True, eq=False)
class Campaign:
    candidates: Ints
    """The nodes with an out-edge, shuffled, so that their order breaks ties at random."""
    greedy: Ints
    """The influencers that a search with knowledge of the cascade's law chooses."""
    chance: float
    runs: int
    seed: int


def hold_out(
    graph: Graph, view: View, seed: int, influencers: int, chance: float, runs: int
) -> Campaign:
    candidates = np.flatnonzero(np.diff(graph.adjacency.indptr))
    if len(candidates) < influencers:
        raise InputError(f"Only {len(candidates):,} nodes have an edge. Lower `influencers`.")
    greedy = greedy_starts(graph.adjacency, influencers, chance, stream(seed, "greedy"))
    return Campaign(stream(seed, "candidates").permutation(candidates), greedy, chance, runs, seed)
