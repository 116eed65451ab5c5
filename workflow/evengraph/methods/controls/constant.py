"""The same answer for everyone: every gap is 0, which is why fairness is never read alone."""

import numpy as np

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Bilinear, Fitted
from evengraph.methods.parts.params import NoParams
from evengraph.methods.view import View


def fit(view: View, params: NoParams, seed: int) -> Fitted:
    zeros = np.zeros((view.graph.n_nodes, 1))
    if view.graph.label is None:
        return Fitted(zeros, Bilinear(left=zeros, right=zeros, logits=True))
    sizes = view.graph.label.sizes
    return Fitted(zeros, class_probabilities=np.tile(sizes / sizes.sum(), (len(zeros), 1)))


CONSTANT = Method(
    id="constant",
    title="Constant",
    kind="control",
    citation="",
    params=NoParams,
    fit=fit,
    supports=Supports(tasks=("link", "node"), directed=True, bipartite=True),
)
