"""Draw non-edges, one per true edge. Dyadic parity depends on which ones: hence four samplers."""

from collections.abc import Callable

import numpy as np

from evengraph.arrays import Ints
from evengraph.errors import InputError
from evengraph.graph import Graph, pair_keys

Proposal = Callable[[Ints, np.random.Generator], Ints]
"""Takes true edges and suggests one pair for each, which may turn out to be unusable."""

ROUNDS = 60
BATCH = 1_024


def uniform(graph: Graph) -> Proposal:
    def propose(positives: Ints, rng: np.random.Generator) -> Ints:
        return np.column_stack([rng.choice(side, len(positives)) for side in graph.sides])

    return propose


def degree_corrected(graph: Graph) -> Proposal:
    """Each end is drawn in proportion to its degree, as the ends of true edges are."""
    one_pool = not (graph.directed or graph.bipartite)
    pools = [graph.edges.ravel()] * 2 if one_pool else list(graph.edges.T)

    def propose(positives: Ints, rng: np.random.Generator) -> Ints:
        return np.column_stack([rng.choice(pool, len(positives)) for pool in pools])

    return propose


def hard(training: Graph) -> Proposal:
    """One end is kept, and the other is replaced by a node two random steps from it.

    That favours nodes by the resource allocation index. Two-sided graphs need three steps.
    """
    links, degrees = training.links, training.degrees

    def propose(positives: Ints, rng: np.random.Generator) -> Ints:
        rows, kept = np.arange(len(positives)), rng.integers(2, size=len(positives))
        nodes = positives[rows, kept]
        free = degrees[nodes] > 0  # The others stay put, and so propose a loop.
        for _ in range(3 if training.bipartite else 2):
            at = nodes[free]
            nodes[free] = links.indices[links.indptr[at] + rng.integers(degrees[at])]
        pairs = positives.copy()
        pairs[rows, 1 - kept] = nodes
        return pairs

    return propose


def matched(graph: Graph, strata: Ints) -> Proposal:
    """Each end is drawn uniformly from the group, and the side, of the true edge's end."""
    cells = graph.by_side(strata)
    members, sizes = np.argsort(cells, kind="stable"), np.bincount(cells)
    starts = np.cumsum(sizes) - sizes

    def propose(positives: Ints, rng: np.random.Generator) -> Ints:
        return members[starts[cells[positives]] + rng.integers(sizes[cells[positives]])]

    return propose


def count_pairs(graph: Graph) -> int:
    """The number of unordered pairs that could be linked."""
    users, items = graph.sides
    return len(users) * len(items) if graph.bipartite else len(users) * (len(users) - 1) // 2


def draw_negatives(
    graph: Graph, positives: Ints, avoid: Ints, propose: Proposal, rng: np.random.Generator
) -> tuple[Ints, int]:
    """Draw distinct pairs that are not in `avoid`, in either direction. Only graph's nodes count.

    Where a sampler finds none (no node is close, or a pair type is used up) a uniform pair stands
    in. Returns the pairs and how many of them are such stand-ins.
    """
    taken = np.unique(pair_keys(avoid, graph.n_nodes))
    if count_pairs(graph) - len(taken) < len(positives):
        raise InputError("The graph is too dense for link prediction: too few non-edges are left.")
    negatives, pending = np.empty_like(positives), np.arange(len(positives))
    rounds = stand_ins = 0
    while len(pending):
        if rounds == ROUNDS:
            propose, stand_ins = uniform(graph), len(pending)
        rounds += 1
        slots = np.tile(pending, max(1, BATCH // len(pending)))
        pairs = propose(positives[slots], rng)
        keys = pair_keys(pairs, graph.n_nodes)
        is_taken = taken[np.minimum(np.searchsorted(taken, keys), len(taken) - 1)] == keys
        usable = np.flatnonzero(~is_taken & (pairs[:, 0] != pairs[:, 1]))
        for unique_in in (slots, keys):
            usable = usable[np.unique(unique_in[usable], return_index=True)[1]]
        negatives[slots[usable]] = pairs[usable]
        # `usable` is now in the order of its keys, so this keeps `taken` sorted.
        taken = np.insert(taken, np.searchsorted(taken, keys[usable]), keys[usable])
        pending = np.setdiff1d(pending, slots[usable], assume_unique=True)
    return negatives if graph.directed else np.sort(negatives, axis=1), stand_ins
