"""SGC: a linear model on features that were averaged over a few hops."""

from pydantic import Field

from evengraph.methods.declaration import Method
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.gnn_declaration import (
    GNN_SUPPORT,
    attribute_as_feature,
    gnn_declines,
)
from evengraph.methods.parts.params import GnnParams
from evengraph.methods.view import View


class Params(GnnParams):
    hops: int = Field(2, ge=0, le=100, description="Steps of averaging.")


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts.encoders import Sgc
    from evengraph.methods.parts.gnn_training import train_gnn, vector_width

    def build(width: int) -> Sgc:
        return Sgc(width, vector_width(view, params), params.hops)

    return train_gnn(view, params, seed, build)


SGC = Method(
    id="sgc",
    title="SGC",
    kind="plain",
    citation="Wu et al., ICML 2019",
    params=Params,
    fit=fit,
    supports=GNN_SUPPORT,
    protects=attribute_as_feature,
    declines=gnn_declines,
)
