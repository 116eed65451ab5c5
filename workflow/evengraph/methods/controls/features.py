"""The node features as the embedding: what can be predicted without the graph."""

from evengraph.methods.declaration import Method, Situation, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import Dimension
from evengraph.methods.view import View
from evengraph.settings import Settings


class Params(Settings):
    dim: Dimension = 128


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts.features import feature_vectors

    return Fitted(feature_vectors(view.graph.features, params.dim))


def declines(situation: Situation, params: Params) -> str | None:
    if situation.traits.bipartite and situation.task == "link":
        return "can't compare users with items: their features are different columns"
    return None


FEATURES = Method(
    id="features",
    title="Features",
    kind="control",
    citation="",
    params=Params,
    fit=fit,
    supports=Supports(directed=True, bipartite=True, features="required"),
    declines=declines,
)
