"""Sum squared distances over each node's surroundings, without storing who is near whom."""

import numpy as np
from scipy import sparse
from tqdm import tqdm

from evengraph.arrays import Bools, Floats, Ints
from evengraph.compiled import kernel

NODES_AT_ONCE = 1_024


def hop_distance_sums(
    links: sparse.csr_array, vectors: Floats, present: Bools, most_hops: int
) -> Floats:
    """Row h − 1 holds Σ ‖y_u − y_v‖² over the v within h hops of u that have a vector."""
    sums = np.zeros((most_hops, len(vectors)))
    indices = links.indices.astype(np.uint32)  # Numba checks a signed index for being negative.
    starts = range(0, len(vectors), NODES_AT_ONCE)
    for start in tqdm(starts, "Neighbourhoods", delay=2, disable=None, leave=False):
        nodes = start + np.flatnonzero(present[start : start + NODES_AT_ONCE])
        _search(nodes, links.indptr, indices, vectors, present, sums)
    return sums.cumsum(axis=0)


def search_steps(links: sparse.csr_array, most_hops: int) -> float:
    """An upper bound on the edges that `hop_distance_sums` follows."""
    walks, steps = np.ones(links.shape[0]), np.zeros(links.shape[0])
    for _ in range(most_hops):
        walks = np.minimum(links @ walks, links.nnz)
        steps += walks
    return float(np.minimum(steps, links.nnz).sum())


@kernel
def _search(
    nodes: Ints, indptr: Ints, indices: Ints, vectors: Floats, present: Bools, sums: Floats
) -> None:
    """Breadth first from each node, giving each ring of nodes its own sum."""
    seen_from, queue = np.full(len(vectors), -1), np.empty(len(vectors), dtype=np.uint32)
    for node in nodes:
        seen_from[node], queue[0] = node, node
        start, end = 0, 1
        for hop in range(len(sums)):
            ring = end
            for inner in queue[start:ring]:
                for other in indices[indptr[inner] : indptr[inner + 1]]:
                    if seen_from[other] != node:
                        seen_from[other], queue[end] = node, other
                        end += 1
            start, total = ring, 0.0
            for outer in queue[ring:end]:
                if present[outer]:
                    for axis in range(vectors.shape[1]):
                        total += (vectors[node, axis] - vectors[outer, axis]) ** 2
            sums[hop, node] = total
