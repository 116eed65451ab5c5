"""What the plain graph networks declare alike."""

from evengraph.methods.declaration import Protects, Supports
from evengraph.methods.parts.params import GnnParams

GNN_SUPPORT = Supports(
    tasks=("link", "node", "regression"),
    directed=True,
    bipartite=True,
    weights=True,
    redraws=True,
    features="optional",
)


def attribute_as_feature(params: GnnParams) -> Protects | None:
    return Protects() if params.use_attribute else None
