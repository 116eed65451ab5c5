"""The size of each column of an embedding. For a spectral method, these are its spectrum."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats
from evengraph.metrics.similarity import laplacian

COLUMN_MEASURES: dict[str, Callable[[Floats, sparse.csr_array], Floats]] = {
    "column_norm": lambda vectors, _: np.linalg.norm(vectors, axis=0),
    "column_squared_norm": lambda vectors, _: np.square(vectors).sum(axis=0),
    "column_roughness": lambda vectors, links: (vectors * (laplacian(links) @ vectors)).sum(axis=0),
}
"""They give SVD's singular values, HOPE's, and the eigenvalues of Laplacian Eigenmaps."""
