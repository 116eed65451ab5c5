"""InFoRM on the result: move any output as little as possible towards agreeing on similar nodes."""

import numpy as np
from pydantic import Field
from scipy import sparse

from evengraph.arrays import Floats
from evengraph.methods.declaration import Method, Span, Supports
from evengraph.methods.parts.inform import CITATION, SURVEYED, TASKS, node_similarity
from evengraph.methods.parts.params import Similarity
from evengraph.methods.view import Embedded
from evengraph.metrics.similarity import laplacian
from evengraph.settings import Settings


class Params(Settings):
    alpha: float = Field(0.5, ge=0, description="Weight of the bias; 0 changes nothing.")
    similarity: Similarity = "jaccard"


def smoothed(result: Floats, similarity: sparse.csr_array, alpha: float) -> Floats:
    """Solve (I + α L) Y = Y₀."""
    from evengraph.methods.parts.linear_systems import solve

    system = (sparse.eye_array(len(result)) + alpha * laplacian(similarity)).tocsr()
    diagonal = system.diagonal()
    return np.column_stack(
        [solve(system.dot, column, lambda x: x / diagonal) for column in result.T]
    )


def fit(embedded: Embedded, params: Params, seed: int) -> Floats:
    similarity = node_similarity(embedded.view.graph, embedded.view.task, params.similarity)
    return smoothed(embedded.embedding, similarity, params.alpha)


INFORM_RESULT = Method(
    id="inform-result",
    title="InFoRM, on the result",
    kind="post-embedding",
    citation=CITATION,
    params=Params,
    fit=fit,
    supports=Supports(tasks=TASKS, directed=True, bipartite=True, weights=True),
    surveyed=SURVEYED,
    strength="alpha",
    strength_span=Span(0.05, 5, log=True),
)
