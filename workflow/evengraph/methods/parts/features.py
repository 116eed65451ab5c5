"""Node features as dense vectors on a common scale."""

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.preprocessing import maxabs_scale, scale

from evengraph.arrays import Floats


def feature_vectors(features: sparse.csr_array, dim: int) -> Floats:
    """Standardise the columns or, with more than `dim` columns and rows, take components."""
    if min(features.shape) <= dim:
        return np.asarray(scale(features.toarray()))
    # Unit variance would let the rarest words of a bag of words lead the components.
    return np.asarray(
        PCA(dim, svd_solver="arpack", random_state=0).fit_transform(maxabs_scale(features))
    )
