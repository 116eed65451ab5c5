"""The shape of a whole graph. All but the density ignore direction, and all ignore weights."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from evengraph.arrays import Ints
from evengraph.columns import Categorical
from evengraph.compiled import kernel
from evengraph.graph import Graph


@dataclass(frozen=True)
class Structure:
    average_degree: float
    components: int
    isolated: int
    density: float | None
    """The share of possible edges that exist, or None if none is possible."""
    triangles: int
    clustering: float
    """The mean local coefficient. A node with fewer than two neighbours counts as 0."""


def structure(graph: Graph) -> Structure:
    degrees, triangles = graph.degrees.astype(float), triangles_at_nodes(graph)
    possible = graph.n_possible_edges
    return Structure(
        average_degree=float(degrees.mean()),
        components=int(connected_components(graph.links, return_labels=False)),
        isolated=int((degrees == 0).sum()),
        density=graph.n_edges / possible if possible else None,
        triangles=int(triangles.sum()) // 3,
        clustering=float((2 * triangles / np.maximum(degrees * (degrees - 1), 1)).mean()),
    )


def triangles_at_nodes(graph: Graph) -> Ints:
    # Following edges only towards the higher degree keeps hubs from costing their degree squared.
    order = np.argsort(graph.degrees, kind="stable")
    upward = sparse.triu(graph.links[order][:, order], format="csr")
    counts = _count_triangles(upward.indptr.astype(np.int64), upward.indices.astype(np.int64))
    return counts[np.argsort(order)]


def mixing_counts(graph: Graph, attribute: Categorical) -> sparse.csr_array:
    """Count edges from group to group. Undirected, one between two groups is in both cells."""
    ends = attribute.codes[graph.edges[attribute.known[graph.edges].all(axis=1)]]
    if not graph.directed:
        ends = np.vstack([ends, ends[ends[:, 0] != ends[:, 1], ::-1]])
    shape = (len(attribute.names),) * 2
    return sparse.csr_array((np.ones(len(ends), dtype=np.int64), tuple(ends.T)), shape=shape)


@kernel
def _count_triangles(starts: Ints, targets: Ints) -> Ints:
    n = len(starts) - 1
    counts, reached_from = np.zeros(n, dtype=np.int64), np.full(n, -1)
    for u in range(n):
        for v in targets[starts[u] : starts[u + 1]]:
            reached_from[v] = u
        for v in targets[starts[u] : starts[u + 1]]:
            for w in targets[starts[v] : starts[v + 1]]:
                if reached_from[w] == u:
                    counts[u] += 1
                    counts[v] += 1
                    counts[w] += 1
    return counts
