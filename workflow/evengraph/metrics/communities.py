"""Louvain communities (Blondel et al. 2008). NetworkX's version is too slow for a million edges."""

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.compiled import kernel
from evengraph.graph import Graph
from evengraph.randomness import stream

ISOLATED = 0
MOST_SWEEPS = 20


def communities(graph: Graph) -> Ints:
    """Number them from 1, largest first, ignoring direction and weights."""
    rng, linked = stream(0, "communities"), np.flatnonzero(graph.degrees)
    matrix, members = graph.links[linked][:, linked], np.arange(len(linked))
    while size := matrix.shape[0]:
        rows = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64), matrix.data
        moved = _move_nodes(*rows, matrix.sum(axis=1), rng.permutation(size))
        kept, merged = np.unique(moved, return_inverse=True)
        if len(kept) == size:
            break
        joins = sparse.csr_array((np.ones(size), (np.arange(size), merged)))
        matrix, members = (joins.T @ matrix @ joins).tocsr(), merged[members]
    numbers = np.full(graph.n_nodes, ISOLATED)
    numbers[linked] = 1 + np.argsort(np.argsort(-np.bincount(members), kind="stable"))[members]
    return numbers


@kernel
def _move_nodes(starts: Ints, targets: Ints, weights: Floats, degrees: Floats, order: Ints) -> Ints:
    """Move each node in turn to the neighbouring community that raises modularity most."""
    community, totals, whole = np.arange(len(order)), degrees.copy(), degrees.sum()
    towards = np.zeros(len(order))
    for _ in range(MOST_SWEEPS):
        moves = 0
        for u in order:
            own, share = community[u], degrees[u] / whole
            totals[own] -= degrees[u]
            for edge in range(starts[u], starts[u + 1]):
                if targets[edge] != u:
                    towards[community[targets[edge]]] += weights[edge]
            best, best_gain = own, towards[own] - share * totals[own]
            for edge in range(starts[u], starts[u + 1]):
                other = community[targets[edge]]
                gain = towards[other] - share * totals[other]
                if gain > best_gain + 1e-9:
                    best, best_gain = other, gain
                towards[other] = 0
            community[u] = best
            totals[best] += degrees[u]
            moves += best != own
        if moves == 0:
            break
    return community
