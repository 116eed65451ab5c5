"""Gaussian noise as the embedding: what each measure reads when there is nothing to find."""

from evengraph.methods.declaration import ALL_TASKS, Method, Supports
from evengraph.methods.fitted import Fitted, TripleScorer
from evengraph.methods.parts.params import Dimension
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.settings import Settings


class Params(Settings):
    dim: Dimension = 128


def fit(view: View, params: Params, seed: int) -> Fitted:
    rng, n = stream(seed, "noise"), view.graph.n_nodes
    if view.task == "rank":
        return Fitted(rng.random((n, 1)) / n)
    vectors = rng.standard_normal((n, params.dim))
    if view.task == "triple":
        return Fitted(vectors, triples=TripleScorer.of_vectors(vectors, len(view.graph.relations)))
    return Fitted(vectors)


RANDOM = Method(
    id="random",
    title="Random",
    kind="control",
    citation="",
    params=Params,
    fit=fit,
    supports=Supports(tasks=ALL_TASKS, directed=True, bipartite=True),
)
