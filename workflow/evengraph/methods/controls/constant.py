"""The same answer for everyone: every gap is 0, which is why fairness is never read alone."""

import numpy as np

from evengraph.methods.declaration import ALL_TASKS, Method, Supports
from evengraph.methods.fitted import Fitted, TripleScorer, dot_scorer
from evengraph.methods.parts.params import NoParams
from evengraph.methods.view import View


def fit(view: View, params: NoParams, seed: int) -> Fitted:
    ones = np.ones((view.graph.n_nodes, 1))
    if view.task == "node":
        shares = view.label.sizes / view.label.sizes.sum()
        return Fitted(ones, class_probabilities=ones * shares)
    if view.task == "triple":
        return Fitted(ones, triples=TripleScorer.of_vectors(ones, len(view.graph.relations)))
    return Fitted(ones, dot_scorer(0 * ones))


CONSTANT = Method(
    id="constant",
    title="Constant",
    kind="control",
    citation="",
    params=NoParams,
    fit=fit,
    supports=Supports(tasks=ALL_TASKS, directed=True, bipartite=True),
)
