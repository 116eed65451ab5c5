"""VGAE: a graph autoencoder with a normal distribution for each node."""

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.gnn_declaration import nothing_to_scale
from evengraph.methods.parts.params import AutoencoderParams
from evengraph.methods.view import View


def fit(view: View, params: AutoencoderParams, seed: int) -> Fitted:
    from evengraph.methods.parts.autoencoder import train_autoencoder

    return train_autoencoder(view, params, seed, variational=True)


VGAE = Method(
    id="vgae",
    title="VGAE",
    kind="plain",
    citation="Kipf and Welling, NeurIPS workshop 2016",
    params=AutoencoderParams,
    fit=fit,
    declines=nothing_to_scale,
    supports=Supports(
        directed=True, bipartite=True, weights=True, redraws=True, features="optional"
    ),
)
