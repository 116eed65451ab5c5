"""PageRank as InFoRM defines it: on W = D^-½ A D^-½, so the ranks don't sum to 1."""

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats
from evengraph.methods.parts.linear_systems import solve

DAMPING = 0.85


def pagerank(
    steps: sparse.csr_array, damping: float, pull: sparse.csr_array | None = None
) -> Floats:
    """Solve (I − cW + pull) r = (1 − c) e, with e uniform."""
    n = steps.shape[0]
    return resolve(steps, damping, np.full(n, (1 - damping) / n), pull)


def resolve(
    steps: sparse.csr_array, damping: float, target: Floats, pull: sparse.csr_array | None = None
) -> Floats:
    system = sparse.eye_array(len(target)) - damping * steps
    return solve((system if pull is None else system + pull).tocsr().dot, target)
