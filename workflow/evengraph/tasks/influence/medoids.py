"""k-medoids, by turns: give each point to its nearest medoid, then recentre each cluster."""

import numpy as np
from sklearn import config_context
from sklearn.metrics import pairwise_distances_argmin, pairwise_distances_chunked

from evengraph.arrays import Floats, Ints

EXACT_UP_TO = 5_000
MOST_ROUNDS = 50
BLOCK_MB = 16


def k_medoids(points: Floats, medoids: Ints) -> Ints:
    """Improve the given medoids until none moves. The points must be in random order."""
    medoids = medoids.copy()
    for _ in range(MOST_ROUNDS):
        nearest, before = pairwise_distances_argmin(points, points[medoids]), medoids.copy()
        # Among equal points a medoid could lose its own cluster.
        nearest[medoids] = np.arange(len(medoids))
        for cluster, medoid in enumerate(before):
            rows = np.flatnonzero(nearest == cluster)
            # Coming first, the present medoid wins a tie.
            rows = np.concatenate([[medoid], rows[rows != medoid]])
            medoids[cluster] = rows[most_central(points[rows], 1)[0]]
        if (medoids == before).all():
            break
    return medoids


def most_central(points: Floats, count: int) -> Ints:
    """The rows with the smallest summed distance to all rows.

    Of many rows, only those nearest the mean are tried, and only against the first ones.
    """
    from_mean = np.linalg.norm(points - points.mean(axis=0), axis=1)
    tried = np.sort(np.argsort(from_mean, kind="stable")[:EXACT_UP_TO])
    with config_context(working_memory=BLOCK_MB):
        blocks = pairwise_distances_chunked(points[tried], points[:EXACT_UP_TO])
        sums = np.concatenate([block.sum(axis=1) for block in blocks])
    # Single precision lets sums tie that only rounding told apart.
    return tried[np.argsort(sums.astype(np.float32), kind="stable")[:count]]


def spread_out(points: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Draw distinct rows, each by its squared distance from those before, as k-means++ does."""
    chosen, squares = [int(rng.integers(len(points)))], np.full(len(points), np.inf)
    while len(chosen) < count:
        squares = np.minimum(squares, np.square(points - points[chosen[-1]]).sum(axis=1))
        weights = squares if squares.any() else ~np.isin(np.arange(len(points)), chosen)
        chosen.append(int(rng.choice(len(points), p=weights / weights.sum())))
    return np.array(chosen)
