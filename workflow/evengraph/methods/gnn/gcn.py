"""GCN: two layers that each average over a node and its neighbours."""

from evengraph.methods.declaration import Method
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.gnn_declaration import (
    GNN_SUPPORT,
    attribute_as_feature,
    gnn_declines,
)
from evengraph.methods.parts.params import LayeredGnnParams
from evengraph.methods.view import View


def fit(view: View, params: LayeredGnnParams, seed: int) -> Fitted:
    from evengraph.methods.parts.encoders import Gcn
    from evengraph.methods.parts.gnn_training import train_gnn, vector_width

    def build(width: int) -> Gcn:
        return Gcn(width, params.hidden, vector_width(view, params), params.dropout)

    return train_gnn(view, params, seed, build)


GCN = Method(
    id="gcn",
    title="GCN",
    kind="plain",
    citation="Kipf and Welling, ICLR 2017",
    params=LayeredGnnParams,
    fit=fit,
    supports=GNN_SUPPORT,
    protects=attribute_as_feature,
    declines=gnn_declines,
)
