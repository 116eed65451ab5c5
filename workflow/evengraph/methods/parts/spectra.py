"""Leading eigenvectors and singular vectors, repeatable and with a fixed sign."""

import warnings
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import ArpackNoConvergence, aslinearoperator, eigsh, lobpcg, svds

from evengraph.arrays import Floats
from evengraph.errors import FitError
from evengraph.randomness import stream

DENSE_NODES = 1_000
RESIDUAL = 1e-4


def eigenpairs(matrix: Any, k: int, which: str) -> tuple[Floats, Floats]:
    """Of a symmetric matrix or operator: the k largest (LA), smallest (SA) or strongest (LM)."""
    if _is_small(matrix, k):
        values, vectors = linalg.eigh(_dense(matrix))
    else:
        try:
            values, vectors = eigsh(matrix, k, which=which, v0=_start(matrix, 1)[:, 0], tol=1e-10)
        except ArpackNoConvergence:
            raise FitError("The eigensolver did not converge.") from None
    order = np.argsort({"LA": -values, "SA": values, "LM": -np.abs(values)}[which], kind="stable")[
        :k
    ]
    return values[order], vectors[:, order] * signs(vectors[:, order])


def lowest_modes(
    laplacian: sparse.csr_array, k: int, start: Floats | None = None
) -> tuple[Floats, Floats]:
    """The k smallest eigenpairs of a Laplacian, whose tiny gaps would stall a Lanczos solver."""
    if _is_small(laplacian, k):
        return eigenpairs(laplacian, k, "SA")
    # The spare columns speed up the last wanted ones.
    block = _start(laplacian, k + 4)
    if start is not None:
        block[:, :k] = start
    scaling = sparse.diags_array(1 / laplacian.diagonal())
    for _ in range(50):
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            values, block = lobpcg(laplacian, block, M=scaling, largest=False, tol=1e-6, maxiter=60)
        values, vectors = values[:k], block[:, :k]
        if np.linalg.norm(laplacian @ vectors - vectors * values, axis=0).max() < RESIDUAL:
            return values, vectors * signs(vectors)
    raise FitError("The eigensolver did not converge.")


def singular_triplets(matrix: Any, k: int) -> tuple[Floats, Floats, Floats]:
    """Return U, the k largest singular values, and V."""
    if _is_small(matrix, k):
        left, values, right = linalg.svd(_dense(matrix))
    else:
        try:
            left, values, right = svds(matrix, k, v0=_start(matrix, 1)[:, 0], tol=1e-10)
        except ArpackNoConvergence:
            raise FitError("The singular value solver did not converge.") from None
    order = np.argsort(-values, kind="stable")[:k]
    flips = signs(left[:, order])
    return left[:, order] * flips, values[order], right[order].T * flips


def signs(vectors: Floats) -> Floats:
    """The signs that make each column's largest entry positive."""
    return np.where(
        vectors[np.abs(vectors).argmax(axis=0), np.arange(vectors.shape[1])] < 0, -1.0, 1.0
    )


def cleaned(vectors: Floats, dim: int) -> Floats:
    """Pad to `dim` columns, and clear the solver's noise, which standardising would blow up."""
    vectors = np.where(np.abs(vectors) > 1e-8 * np.abs(vectors).max(initial=0), vectors, 0)
    return np.pad(vectors, ((0, 0), (0, dim - vectors.shape[1])))


def _is_small(matrix: Any, k: int) -> bool:
    return bool(matrix.shape[0] <= max(DENSE_NODES, 5 * (k + 4)))


def _dense(matrix: Any) -> Floats:
    return aslinearoperator(matrix) @ np.eye(matrix.shape[0])


def _start(matrix: Any, columns: int) -> Floats:
    return stream(0, "solver start").standard_normal((matrix.shape[0], columns))
