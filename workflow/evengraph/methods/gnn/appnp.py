"""APPNP: a perceptron whose output is spread by personalised PageRank."""

from pydantic import Field

from evengraph.methods.declaration import Method
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.gnn_declaration import (
    GNN_SUPPORT,
    attribute_as_feature,
    gnn_declines,
)
from evengraph.methods.parts.params import Hidden, LayeredGnnParams
from evengraph.methods.view import View


class Params(LayeredGnnParams):
    hidden: Hidden = 64
    hops: int = Field(10, ge=0, le=100, description="Steps of spreading.")
    teleport: float = Field(
        0.1, ge=0, le=1, description="Share of its own output that a node keeps."
    )


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts.encoders import Appnp
    from evengraph.methods.parts.gnn_training import train_gnn, vector_width

    def build(width: int) -> Appnp:
        return Appnp(
            width,
            params.hidden,
            vector_width(view, params),
            params.dropout,
            params.hops,
            params.teleport,
        )

    return train_gnn(view, params, seed, build)


APPNP = Method(
    id="appnp",
    title="APPNP",
    kind="plain",
    citation="Klicpera, Bojchevski and Günnemann, ICLR 2019",
    params=Params,
    fit=fit,
    supports=GNN_SUPPORT,
    protects=attribute_as_feature,
    declines=gnn_declines,
)
