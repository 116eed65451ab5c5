"""Laplacian Eigenmaps: the smoothest solutions of Lz = λDz, scaled so that zᵀDz = 1."""

import numpy as np
from scipy import sparse

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import Dimension
from evengraph.methods.view import View
from evengraph.metrics.similarity import normalised
from evengraph.settings import Settings


class Params(Settings):
    dim: Dimension = 64


def fit(view: View, params: Params, seed: int) -> Fitted:
    """Every component has a solution with λ = 0 that only marks it out; all of them are skipped."""
    from scipy.sparse.csgraph import connected_components
    from scipy.sparse.linalg import aslinearoperator

    from evengraph.methods.parts.spectra import cleaned, eigenpairs

    linked = np.flatnonzero(view.graph.degrees)
    adjacency = view.graph.adjacency[linked][:, linked]
    degrees, (count, component) = adjacency.sum(axis=1), connected_components(adjacency)
    shares = np.sqrt(degrees / np.bincount(component, degrees)[component])
    marks = aslinearoperator(sparse.csr_array((shares, (np.arange(len(linked)), component))))
    # That moves their eigenvalue from 1 to −2, below all the others.
    without_marks = aslinearoperator(normalised(adjacency)) - 3 * marks @ marks.T
    _, vectors = eigenpairs(without_marks, min(params.dim, len(linked) - count), "LA")
    embedding = np.zeros((view.graph.n_nodes, params.dim))
    embedding[linked] = cleaned(vectors / np.sqrt(degrees)[:, None], params.dim)
    return Fitted(embedding)


EIGENMAPS = Method(
    id="eigenmaps",
    title="Laplacian Eigenmaps",
    kind="plain",
    citation="Belkin and Niyogi, Neural Computation 2003",
    params=Params,
    fit=fit,
    supports=Supports(bipartite=True, weights=True),
)
