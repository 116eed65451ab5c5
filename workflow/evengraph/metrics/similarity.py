"""InFoRM's similarity of nodes, from their adjacency rows, built a block of rows at a time."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from evengraph.metrics.undefined import Undefined

EXACT_NODES = 10_000
"""In larger graphs each node keeps only its most similar others."""
EXACT_ENTRIES = 30_000_000
"""So it does where a matrix that is not filtered might have more entries than this."""
KEPT_PER_NODE = 50
MOST_PATHS = 2_000_000_000
PATHS_AT_ONCE = 2_000_000


def similarity_for(task: str, adjacency: sparse.csr_array, kind: str) -> sparse.csr_array:
    """The form that InFoRM uses for each task. `adjacency` is symmetric."""
    if task == "rank":
        return normalised(similarity(normalised(adjacency), kind, filtered=True))
    return similarity(adjacency, kind, filtered=task != "cluster")


def normalised(matrix: sparse.csr_array) -> sparse.csr_array:
    """D^-½ M D^-½, with D the row sums."""
    totals = matrix.sum(axis=1)
    scale = sparse.diags_array(np.where(totals > 0, totals, 1) ** -0.5)
    return sparse.csr_array(scale @ matrix @ scale)


def laplacian(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(sparse.diags_array(matrix.sum(axis=1)) - matrix)


def similarity(adjacency: sparse.csr_array, kind: str, *, filtered: bool) -> sparse.csr_array:
    """Jaccard or cosine, diagonal included. Filtering drops entries below mean + 0.75 sd."""
    lowest = 0.0
    if filtered:
        sums = sum(
            np.array([b.nnz, b.data.sum(), b.data @ b.data]) for b in _blocks(adjacency, kind)
        )
        _, mean, square = np.asarray(sums) / max(np.asarray(sums)[0], 1)
        lowest = mean + 0.75 * np.sqrt(max(square - mean**2, 0)) - 1e-12
    n, paths = adjacency.shape[0], np.square(np.diff(adjacency.indptr), dtype=float).sum()
    kept, large = [], n > EXACT_NODES or (not filtered and min(paths, n**2) > EXACT_ENTRIES)
    for block in _blocks(adjacency, kind):
        block.data[block.data < lowest] = 0
        block.eliminate_zeros()
        kept.append(_strongest(block) if large else block)
    matrix = sparse.vstack(kept, format="csr")
    return sparse.csr_array(matrix.maximum(matrix.T) if large else matrix)


def _blocks(adjacency: sparse.csr_array, kind: str) -> Iterator[sparse.csr_array]:
    members = sparse.csr_array(adjacency > 0, dtype=float)
    rows = members if kind == "jaccard" else adjacency
    sizes = rows.power(2).sum(axis=1)
    paths = np.cumsum(members @ members.sum(axis=1))
    if paths[-1] > MOST_PATHS:
        raise Undefined(f"the graph has over {MOST_PATHS:,} paths of two edges")
    cuts = np.unique(np.searchsorted(paths, np.arange(PATHS_AT_ONCE, paths[-1], PATHS_AT_ONCE)))
    for nodes in np.split(np.arange(len(sizes)), cuts):
        block = rows[nodes] @ rows
        own, other = np.repeat(sizes[nodes], np.diff(block.indptr)), sizes[block.indices]
        block.data /= own + other - block.data if kind == "jaccard" else np.sqrt(own * other)
        yield block


def _strongest(block: sparse.csr_array) -> sparse.csr_array:
    for row in np.flatnonzero(np.diff(block.indptr) > KEPT_PER_NODE):
        values = block.data[block.indptr[row] : block.indptr[row + 1]]
        values[np.argpartition(values, -KEPT_PER_NODE)[:-KEPT_PER_NODE]] = 0
    block.eliminate_zeros()
    return block
