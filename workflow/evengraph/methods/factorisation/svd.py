"""Truncated SVD of the adjacency: Z = UΣ, joined with VΣ if the graph is directed."""

import numpy as np

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import Dimension
from evengraph.methods.view import View
from evengraph.settings import Settings


class Params(Settings):
    dim: Dimension = 64


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts.spectra import cleaned, eigenpairs, singular_triplets

    if not view.graph.directed:
        values, vectors = eigenpairs(view.graph.adjacency, params.dim, "LM")
        return Fitted(cleaned(vectors * np.abs(values), params.dim))
    left, values, right = singular_triplets(view.graph.adjacency, (params.dim + 1) // 2)
    return Fitted(cleaned(np.hstack([left * values, right * values])[:, : params.dim], params.dim))


SVD = Method(
    id="svd",
    title="SVD",
    kind="plain",
    citation="Eckart and Young 1936",
    params=Params,
    fit=fit,
    supports=Supports(directed=True, bipartite=True, weights=True),
)
