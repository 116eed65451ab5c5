"""Two pictures of an embedding in the plane."""

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from evengraph.arrays import Floats
from evengraph.randomness import stream
from evengraph.report.layout import spring_layout

NEIGHBOURS = 10
LANDMARKS = 5_000
"""Neighbours are sought among this many random vectors, so that the search is not quadratic."""


def principal_components(vectors: Floats) -> tuple[Floats, float | None]:
    """Return the points, and the share of the variance that they keep, if there is any."""
    points = np.zeros((len(vectors), 2))
    if not (vectors != vectors[:1]).any():
        return points, None
    pca = PCA(min(2, *vectors.shape), random_state=0)
    # Centring first keeps the covariance solver accurate for vectors far from the origin.
    points[:, : pca.n_components] = pca.fit_transform(vectors - vectors.mean(axis=0))
    return points, float(pca.explained_variance_ratio_.sum())


def neighbour_map(vectors: Floats, start: Floats) -> Floats:
    """Lay out the graph of nearest vectors: a cheap relative of t-SNE and UMAP."""
    if not start.any():
        return start
    landmarks = stream(0, "landmarks").permutation(len(vectors))[:LANDMARKS]
    count = min(NEIGHBOURS + 1, len(landmarks) // 2 + 1)
    search = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(vectors[landmarks])
    nearest = landmarks[search.kneighbors(vectors, return_distance=False)]
    pairs = np.arange(len(vectors)).repeat(count), nearest.ravel()
    arcs = sparse.csr_array((np.ones(nearest.size), pairs), shape=(len(vectors),) * 2)
    return spring_layout((arcs + arcs.T).tocsr(), start)
