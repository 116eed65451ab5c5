"""Individual fairness: whether similar nodes are treated alike."""

import numpy as np
from scipy import sparse
from sklearn.metrics import euclidean_distances

from evengraph.arrays import Bools, Floats, Ints
from evengraph.metrics.undefined import Undefined


def distance_sums(vectors: Floats, similarity: sparse.csr_array) -> Floats:
    """For each node u, Σ_v S_uv ‖z_u − z_v‖²."""
    centred = _centred(vectors)
    squares = np.einsum("ij,ij->i", centred, centred)
    products = np.einsum("ij,ij->i", centred, similarity @ centred)
    return np.maximum(similarity.sum(axis=1) * squares - 2 * products + similarity @ squares, 0)


def individual_bias(vectors: Floats, similarity: sparse.csr_array) -> float:
    """InFoRM's tr(ZᵀLZ), for a symmetric similarity. Shrinking Z lowers it for free."""
    return float(distance_sums(vectors, similarity).sum() / 2)


def relative_individual_bias(vectors: Floats, similarity: sparse.csr_array) -> float:
    """Mean squared distance of similar nodes over that of all pairs. 1 ignores similarity."""
    if not np.ptp(vectors, axis=0).any():
        raise Undefined("all nodes have the same vector")
    mass = similarity.sum() - similarity.diagonal().sum()
    if mass == 0:
        raise Undefined("no two nodes are similar")
    of_all_pairs = 2 * np.square(_centred(vectors)).sum() / (len(vectors) - 1)
    return float(distance_sums(vectors, similarity).sum() / mass / of_all_pairs)


def consistency(decisions: Ints | Bools, positions: Floats | sparse.csr_array, k: int) -> float:
    """The share of each item's k nearest others that get its decision. Ties go to earlier rows."""
    if len(decisions) <= k:
        raise Undefined(f"fewer than {k + 1} items")
    distances = euclidean_distances(positions, squared=True).round(10)
    np.fill_diagonal(distances, np.inf)
    items, alike = np.arange(len(decisions)), []
    for _ in range(k):  # For a few neighbours, many times as fast as sorting.
        nearest = distances.argmin(axis=1)
        distances[items, nearest] = np.inf
        alike.append(decisions[nearest] == decisions)
    return float(np.mean(alike))


def _centred(vectors: Floats) -> Floats:
    """Distances stay the same, and their expanded form no longer cancels large terms."""
    return vectors - vectors.mean(axis=0, dtype=float)
