"""PageRank as InFoRM defines it: on W = D^-½ A D^-½, so the ranks don't sum to 1."""

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats
from evengraph.errors import FitError
from evengraph.methods.parts.linear_systems import solve

MOST_ITERATIONS = 10_000


def pagerank(
    steps: sparse.csr_array,
    damping: float,
    pull: sparse.csr_array | None = None,
    *,
    teleport: Floats | None = None,
    tolerance: float | None = None,
) -> Floats:
    """Solve (I − cW + pull) r = (1 − c) e. `teleport` is e, and uniform by default.

    With a `tolerance`, which takes no `pull`, iterate from e until the L1 change is below it.
    """
    n = steps.shape[0]
    ranks = np.full(n, 1 / n) if teleport is None else teleport
    target = (1 - damping) * ranks
    if tolerance is None:
        system = sparse.eye_array(n) - damping * steps
        return solve((system if pull is None else system + pull).tocsr().dot, target)
    assert pull is None
    for _ in range(MOST_ITERATIONS):
        ranks, last = damping * (steps @ ranks) + target, ranks
        if np.abs(ranks - last).sum() < tolerance:
            return ranks
    raise FitError("PageRank's iteration did not settle. Raise `tolerance`, or leave it out.")
