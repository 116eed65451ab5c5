"""HOPE: factorise the Katz proximity (I − βA)⁻¹ βA into a source half and a target half."""

import numpy as np
from pydantic import Field
from scipy import sparse

from evengraph.arrays import Floats
from evengraph.errors import FitError
from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Bilinear, Fitted
from evengraph.methods.view import View
from evengraph.settings import Settings

SERIES_TERMS = 2_000


class Params(Settings):
    dim: int = Field(64, ge=2, le=4096, multiple_of=2, description="Both halves together.")
    beta: float | None = Field(
        None, gt=0, description="Decay per step; by default 0.5 over the largest singular value."
    )


def undirected_halves(adjacency: sparse.csr_array, k: int, beta: float) -> tuple[Floats, Floats]:
    """The proximity has A's eigenvectors. This holds even where the sum over paths diverges."""
    from evengraph.methods.parts.spectra import eigenpairs

    n, beyond = adjacency.shape[0], 0
    while True:
        high, high_vectors = eigenpairs(adjacency, min(k + beyond, n), "LA")
        if (beta * high > 1).sum() <= beyond:
            break
        beyond = int((beta * high > 1).sum())
    low, low_vectors = eigenpairs(adjacency, min(k, n - len(high)), "SA")
    values, vectors = beta * np.r_[high, low], np.hstack([high_vectors, low_vectors])
    if np.isclose(values, 1).any():
        raise FitError("The Katz proximity does not exist for this beta. Choose a smaller one.")
    proximity = values / (1 - values)
    strongest = np.argsort(-np.abs(proximity), kind="stable")[:k]
    sources = vectors[:, strongest] * np.sqrt(np.abs(proximity[strongest]))
    return sources, sources * np.sign(proximity[strongest])


def directed_halves(adjacency: sparse.csr_array, k: int, beta: float) -> tuple[Floats, Floats]:
    from scipy.sparse.linalg import LinearOperator

    from evengraph.methods.parts.spectra import singular_triplets

    def over_paths(step: sparse.sparray, vectors: Floats) -> Floats:
        total = term = step @ vectors
        for _ in range(SERIES_TERMS):
            term = step @ term
            total = total + term
            if np.abs(total).max() > 1e100:
                break
            if np.abs(term).max() <= 1e-13 * np.abs(total).max():
                return total
        raise FitError("The sum over paths diverges for this beta. Choose a smaller one.")

    step = beta * adjacency
    katz = LinearOperator(
        step.shape,
        lambda x: over_paths(step, x),
        lambda x: over_paths(step.T, x),
        lambda x: over_paths(step, x),
        float,
    )
    left, values, right = singular_triplets(katz, k)
    return left * np.sqrt(values), right * np.sqrt(values)


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts.spectra import cleaned, singular_triplets

    adjacency, k = view.graph.adjacency, params.dim // 2
    beta = params.beta or 0.5 / singular_triplets(adjacency, 1)[1][0]
    halves = directed_halves if view.graph.directed else undirected_halves
    sources, targets = (cleaned(half, k) for half in halves(adjacency, k, beta))
    return Fitted(
        np.hstack([sources, targets]), Bilinear(left=sources, right=targets, logits=False)
    )


HOPE = Method(
    id="hope",
    title="HOPE",
    kind="plain",
    citation="Ou, Cui, Pei, Zhang and Zhu, KDD 2016",
    params=Params,
    fit=fit,
    supports=Supports(directed=True, bipartite=True, weights=True, probabilities=False),
)
