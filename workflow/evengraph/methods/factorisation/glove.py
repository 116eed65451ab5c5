"""GloVe on random walks: dot products fit the logarithm of how often two nodes occur together."""

import numpy as np

from evengraph.methods.declaration import Method
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import GloveParams
from evengraph.methods.parts.walk_embedding import WALKS_SUPPORT
from evengraph.methods.suitability import items_only_declines
from evengraph.methods.view import View


def fit(view: View, params: GloveParams, seed: int) -> Fitted:
    from evengraph.methods.parts.glove_training import train_glove

    return Fitted(train_glove(view, params, seed, np.zeros((view.graph.n_nodes, 0)), 0))


GLOVE = Method(
    id="glove",
    title="GloVe",
    kind="plain",
    citation="Pennington, Socher and Manning, EMNLP 2014",
    params=GloveParams,
    fit=fit,
    supports=WALKS_SUPPORT,
    declines=items_only_declines,
)
