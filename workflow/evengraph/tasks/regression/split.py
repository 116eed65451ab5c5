"""Choose the outcomes that a method may see. It sees every edge."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from evengraph.columns import Outcome
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.randomness import stream

FEWEST_IN_A_PART = 3


def why_too_few(known: int, shares: Sequence[float]) -> str | None:
    too_few = known * min(shares) < FEWEST_IN_A_PART
    return f"{known} known outcomes are too few for `label_split`" if too_few else None


def deal_outcomes(graph: Graph, seed: int, shares: Sequence[float]) -> list[Outcome]:
    """Training, validation and test. Not stratified, so no held-out value sways the split."""
    if (outcome := graph.outcome) is None:
        raise InputError("The regression task needs a dataset with an outcome.")
    nodes = stream(seed, "outcomes").permutation(np.flatnonzero(outcome.known))
    if reason := why_too_few(len(nodes), shares):
        raise InputError(f"{reason}.")
    parts = np.split(nodes, np.round(np.cumsum(shares)[:-1] * len(nodes)).astype(int))
    every = np.arange(graph.n_nodes)
    return [
        Outcome(np.where(np.isin(every, part), outcome.values, np.nan), outcome.column)
        for part in parts
    ]


def split(graph: Graph, seed: int, shares: Sequence[float]) -> View:
    training, features = deal_outcomes(graph, seed, shares)[0], graph.features
    if features is not None and graph.outcome:
        features = features[
            :, np.setdiff1d(range(features.shape[1]), graph.outcome.telling_features)
        ]
    # An attribute that is the outcome would give the held-out values away, and so might a label.
    attributes = {name: a for name, a in graph.attributes.items() if name != training.column}
    seen = replace(graph, outcome=training, attributes=attributes, features=features, label=None)
    return View(seen, "regression")
