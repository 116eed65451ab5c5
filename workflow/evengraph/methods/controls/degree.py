"""Popularity alone: a pair scores the product of its degrees, and a node is its log degree."""

import numpy as np

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Bilinear, Fitted
from evengraph.methods.parts.params import NoParams
from evengraph.methods.view import View


def fit(view: View, params: NoParams, seed: int) -> Fitted:
    adjacency = view.graph.adjacency
    outgoing, incoming = adjacency.sum(axis=1)[:, None], adjacency.sum(axis=0)[:, None]
    degrees = np.hstack([outgoing, incoming]) if view.graph.directed else outgoing
    if view.task == "influence":
        return Fitted(np.log1p(degrees), node_values=outgoing[:, 0])
    return Fitted(np.log1p(degrees), Bilinear(left=outgoing, right=incoming, logits=False))


DEGREE = Method(
    id="degree",
    title="Degree",
    kind="control",
    citation="",
    params=NoParams,
    fit=fit,
    supports=Supports(directed=True, bipartite=True, probabilities=False),
)
