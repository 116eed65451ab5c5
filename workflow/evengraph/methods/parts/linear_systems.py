from collections.abc import Callable

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from evengraph.arrays import Floats
from evengraph.errors import FitError

Apply = Callable[[Floats], Floats]


def solve(
    apply: Apply, target: Floats, precondition: Apply | None = None, rtol: float = 1e-9
) -> Floats:
    """Solve a symmetric positive definite system for one vector, by conjugate gradients."""
    shape = (len(target), len(target))
    helper = precondition and LinearOperator(shape, precondition, dtype=float)
    solution, failed = cg(
        LinearOperator(shape, apply, dtype=float), target, rtol=rtol, M=helper, maxiter=20_000
    )
    if failed or not np.isfinite(solution).all():
        raise FitError("Conjugate gradients did not converge.")
    return solution
