"""GAT: two layers that learn how much to hear from each neighbour."""

from dataclasses import replace

from pydantic import Field

from evengraph.methods.declaration import Method
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.gnn_declaration import (
    GNN_SUPPORT,
    attribute_as_feature,
    gnn_declines,
)
from evengraph.methods.parts.params import LayeredGnnParams
from evengraph.methods.view import View


class Params(LayeredGnnParams):
    heads: int = Field(8, ge=1, le=64, description="Attention heads, each `hidden` wide.")


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts.encoders import Gat
    from evengraph.methods.parts.gnn_training import train_gnn, vector_width

    def build(width: int) -> Gat:
        return Gat(width, params.hidden, vector_width(view, params), params.dropout, params.heads)

    return train_gnn(view, params, seed, build)


GAT = Method(
    id="gat",
    title="GAT",
    kind="plain",
    citation="Veličković et al., ICLR 2018",
    params=Params,
    fit=fit,
    supports=replace(GNN_SUPPORT, weights=False),
    protects=attribute_as_feature,
    declines=gnn_declines,
)
