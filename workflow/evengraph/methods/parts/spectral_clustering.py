"""The vectors that spectral clustering groups: the lowest modes of the largest component."""

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats
from evengraph.graph import largest_component
from evengraph.methods.parts.spectra import cleaned, lowest_modes
from evengraph.metrics.similarity import laplacian


def spectral_vectors(adjacency: sparse.csr_array, dim: int) -> Floats:
    """Nodes of other components get zero rows."""
    nodes = largest_component(adjacency)
    vectors = np.zeros((adjacency.shape[0], dim))
    modes = lowest_modes(laplacian(adjacency[nodes][:, nodes]), min(dim, len(nodes)))[1]
    vectors[nodes] = cleaned(modes, dim)
    return vectors
