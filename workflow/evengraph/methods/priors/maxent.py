"""The degree prior alone: the least informed edge probabilities that give each node its degree."""

import numpy as np

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted, distance_scorer
from evengraph.methods.parts.params import NoParams
from evengraph.methods.view import View


def fit(view: View, params: NoParams, seed: int) -> Fitted:
    from evengraph.methods.parts.maxent_prior import degree_prior, node_terms

    nowhere = np.zeros((view.graph.n_nodes, 0))
    return Fitted(scorer=distance_scorer(nowhere, 0, node_terms(degree_prior(view.graph)), 0))


MAXENT = Method(
    id="maxent",
    title="Maximum-entropy degree prior",
    kind="plain",
    citation="Kang, Lijffijt and De Bie, ICLR 2019",
    params=NoParams,
    fit=fit,
    supports=Supports(tasks=("link",), bipartite=True, embedding=False),
)
