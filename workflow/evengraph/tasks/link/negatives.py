"""Draw non-edges, one per true edge. Dyadic parity depends on which ones: hence four samplers."""

from collections.abc import Callable

import numpy as np

from evengraph.arrays import Bools, Ints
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

    def propose(positives: Ints, rng: np.random.Generator) -> Ints:
        links, degrees = training.links, training.degrees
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


def draw_negatives(
    graph: Graph, positives: Ints, avoid: Ints, propose: Proposal, rng: np.random.Generator
) -> tuple[Ints, int]:
    """Draw distinct pairs that are not in `avoid`, in either direction. Only graph's nodes count.

    Where a sampler finds none (no node is close, or a pair type is used up) a uniform pair stands
    in. Returns the pairs and how many of them are such stand-ins.
    """
    taken = np.sort(pair_keys(avoid, graph.n_nodes))
    taken = taken[np.diff(taken, prepend=-1) > 0]  # np.unique hashes, which is far slower.
    if graph.n_pairs - len(taken) < len(positives):
        raise InputError("The graph is too dense for link prediction: too few non-edges are left.")
    negatives, pending = np.empty_like(positives), np.arange(len(positives))
    rounds = stand_ins = 0
    while len(pending):
        if rounds == ROUNDS:
            propose, stand_ins = uniform(graph), len(pending)
        rounds += 1
        tries = max(1, BATCH // len(pending))
        pairs = propose(np.tile(positives.take(pending, axis=0), (tries, 1)), rng)
        keys = pair_keys(pairs, graph.n_nodes)
        usable = (_absent(keys, taken) & (pairs[:, 0] != pairs[:, 1])).reshape(tries, -1)
        slots = np.flatnonzero(usable.any(axis=0))
        chosen = usable.argmax(axis=0)[slots] * len(pending) + slots
        new, first = _first_of_each(keys[chosen])
        negatives[pending[slots]] = pairs.take(chosen, axis=0)
        pending = np.delete(pending, slots[first])
        taken = np.sort(np.concatenate([taken, new]), kind="stable")  # This merges the two.
    if not graph.directed:
        negatives = np.column_stack([np.minimum(*negatives.T), np.maximum(*negatives.T)])
    return negatives, stand_ins


def _absent(keys: Ints, taken: Ints) -> Bools:
    """`taken` is sorted. Looking keys up in their order stays within the processor's cache."""
    order, absent = np.argsort(keys), np.empty(len(keys), dtype=bool)
    absent[order] = taken.take(np.searchsorted(taken, keys[order]), mode="clip") != keys[order]
    return absent


def _first_of_each(keys: Ints) -> tuple[Ints, Ints]:
    """As np.unique with return_index, without its slow stable sort."""
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return keys[order[starts]], np.minimum.reduceat(order, starts)
