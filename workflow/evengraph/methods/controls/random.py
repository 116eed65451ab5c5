"""Gaussian noise as the embedding: what each measure reads when there is nothing to find."""

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import Dimension
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.settings import Settings


class Params(Settings):
    dim: Dimension = 128


def fit(view: View, params: Params, seed: int) -> Fitted:
    return Fitted(stream(seed, "noise").standard_normal((view.graph.n_nodes, params.dim)))


RANDOM = Method(
    id="random",
    title="Random",
    kind="control",
    citation="",
    params=Params,
    fit=fit,
    supports=Supports(directed=True, bipartite=True),
)
