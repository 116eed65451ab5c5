"""Distance correlation: dependence of any form between a number and vectors or scores."""

import numpy as np
from scipy.spatial.distance import pdist, squareform

from evengraph.arrays import Floats
from evengraph.metrics.undefined import Undefined


def distance_correlation(first: Floats, second: Floats) -> float:
    """The classic estimate. It is well above 0 for independent vectors of many dimensions."""
    return float(np.sqrt(max(_cosine(first, second, corrected=False), 0)))


def corrected_distance_correlation(first: Floats, second: Floats) -> float:
    """The bias-corrected square: 0 on average under independence, so it can be negative."""
    return _cosine(first, second, corrected=True)


def _cosine(first: Floats, second: Floats, corrected: bool) -> float:
    if len(first) < 4:
        raise Undefined("fewer than 4 known values")
    a, b = _centred_distances(first, corrected), _centred_distances(second, corrected)
    return float(np.vdot(a, b) / (np.linalg.norm(a) * np.linalg.norm(b)))


def _centred_distances(points: Floats, corrected: bool) -> Floats:
    n = len(points)
    distances = squareform(pdist(points.reshape(n, -1)))
    per_row, overall = (n - 2, (n - 1) * (n - 2)) if corrected else (n, n * n)
    means = distances.sum(axis=1) / per_row
    centred = distances - means - means[:, None] + distances.sum() / overall
    if corrected:
        np.fill_diagonal(centred, 0)
    if np.abs(centred).max() <= 1e-12 * distances.max():
        raise Undefined("one side is constant")
    return centred
