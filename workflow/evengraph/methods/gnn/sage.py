"""GraphSAGE: two layers that join a node with its neighbours' mean, at unit length."""

from evengraph.methods.declaration import Method
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.gnn_declaration import (
    GNN_SUPPORT,
    attribute_as_feature,
    gnn_declines,
)
from evengraph.methods.parts.params import LayeredGnnParams
from evengraph.methods.view import View

SHARPNESS = 2.0
"""Dot products of unit vectors alone could give no probability outside 0.27 to 0.73."""


def fit(view: View, params: LayeredGnnParams, seed: int) -> Fitted:
    from evengraph.methods.parts.encoders import Sage
    from evengraph.methods.parts.gnn_training import train_gnn, vector_width

    def build(width: int) -> Sage:
        return Sage(width, params.hidden, vector_width(view, params), params.dropout)

    return train_gnn(view, params, seed, build, SHARPNESS)


SAGE = Method(
    id="sage",
    title="GraphSAGE",
    kind="plain",
    citation="Hamilton, Ying and Leskovec, NeurIPS 2017",
    params=LayeredGnnParams,
    fit=fit,
    supports=GNN_SUPPORT,
    protects=attribute_as_feature,
    declines=gnn_declines,
)
