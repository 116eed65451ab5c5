"""What the plain graph networks declare alike."""

from evengraph.methods.declaration import Protects, Situation, Supports
from evengraph.methods.parts.params import AutoencoderParams, GnnParams

GNN_SUPPORT = Supports(
    tasks=("link", "node", "regression"),
    directed=True,
    bipartite=True,
    weights=True,
    redraws=True,
    features="optional",
    learns_labels=True,
)


def attribute_as_feature(params: GnnParams) -> Protects | None:
    return Protects() if params.use_attribute else None


def nothing_to_scale(situation: Situation, params: GnnParams | AutoencoderParams) -> str | None:
    if params.scaling != "numeric" and (situation.traits.features == "none" or not params.features):
        return f"has no features here, so `scaling: {params.scaling}` does not apply"
    return None


def gnn_declines(situation: Situation, params: GnnParams) -> str | None:
    if not params.head and situation.task != "node":
        return "takes `head: false` in the node task only"
    return nothing_to_scale(situation, params)
