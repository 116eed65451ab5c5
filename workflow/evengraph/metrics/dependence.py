"""Distance correlation: dependence of any form between a number and vectors or scores."""

import numpy as np
from scipy.spatial.distance import pdist, squareform

from evengraph.arrays import Floats
from evengraph.metrics.undefined import Undefined


def corrected_distance_correlation(first: Floats, second: Floats) -> float:
    """The bias-corrected square: 0 on average under independence, so it can be negative."""
    a, b = centred_distances(first), centred_distances(second)
    return float(np.vdot(a, b) / (np.linalg.norm(a) * np.linalg.norm(b)))


def centred_distances(points: Floats) -> Floats:
    """U-centred (Székely and Rizzo 2014): every row sums to 0, and the diagonal is 0."""
    n = len(points)
    if n < 4:
        raise Undefined("fewer than 4 known values")
    distances = squareform(pdist(points.reshape(n, -1)))
    means = distances.sum(axis=1) / (n - 2)
    centred = distances - means - means[:, None] + distances.sum() / ((n - 1) * (n - 2))
    np.fill_diagonal(centred, 0)
    if np.abs(centred).max() <= 1e-12 * distances.max():
        raise Undefined("one side is constant")
    return centred
