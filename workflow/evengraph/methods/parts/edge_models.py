"""Models that give every pair an edge probability, and the loop of CNE, DeBayes and FIPR."""

import math
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from evengraph.arrays import Ints
from evengraph.graph import Graph
from evengraph.methods.fitted import Fitted, distance_scorer, dot_scorer
from evengraph.methods.parts.encoders import Gcn
from evengraph.methods.parts.inputs import Inputs
from evengraph.methods.parts.maxent_prior import Prior, degree_prior, node_terms
from evengraph.methods.parts.pairs import PairSampler
from evengraph.methods.parts.products import pair_distances, pair_dots
from evengraph.methods.parts.propagation import Propagation
from evengraph.methods.parts.training import adam, array, descend, evaluating, floats
from evengraph.methods.view import View
from evengraph.randomness import stream

Penalty = Callable[[Tensor, Ints, int], Tensor]
"""Takes the logits, the pairs, and how many of the first are edges."""


class EdgeModel(nn.Module):
    """Called with pairs, it gives their logits."""

    betas = (0.9, 0.999)

    def fitted(self) -> Fitted:
        raise NotImplementedError


class Conditional(EdgeModel):
    """CNE: distances explain what the prior does not. It always predicts with the degree prior."""

    betas = (0.9, 0.9999)

    def __init__(self, graph: Graph, dim: int, spread: float, prior: Prior | None = None) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.randn(graph.n_nodes, dim))
        self.of_degrees, self.isolated = degree_prior(graph), graph.degrees == 0
        self.prior = prior or self.of_degrees
        self.offset, self.steepness = math.log(spread), (1 - spread**-2) / 2

    def forward(self, pairs: Ints) -> Tensor:
        distances = pair_distances(self.vectors, pairs)
        return floats(self.prior.logits(pairs)) + self.offset - self.steepness * distances

    def fitted(self) -> Fitted:
        vectors = array(self.vectors) * ~self.isolated[:, None]
        terms = node_terms(self.of_degrees)
        return Fitted(vectors, distance_scorer(vectors, self.steepness, terms, self.offset))


class DotProduct(EdgeModel):
    """A table whose rows are at most 1 long."""

    def __init__(self, graph: Graph, dim: int) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.randn(graph.n_nodes, dim))

    def forward(self, pairs: Ints) -> Tensor:
        return pair_dots(self._capped(), pairs)

    def fitted(self) -> Fitted:
        vectors = array(self._capped())
        return Fitted(vectors, dot_scorer(vectors))

    def _capped(self) -> Tensor:
        self.vectors.data.renorm_(2, 0, 1)
        return self.vectors


class FeaturelessGae(EdgeModel):
    def __init__(self, view: View, dim: int) -> None:
        super().__init__()
        self.graph, self.inputs = Propagation.of(view.graph), Inputs.of(view, features=False)
        self.encoder = Gcn(self.inputs.width, dim, dim, dropout=0.5)

    def forward(self, pairs: Ints) -> Tensor:
        return pair_dots(self.encoder(self.graph, self.inputs), pairs)

    def fitted(self) -> Fitted:
        with evaluating(self):
            vectors = array(self.encoder(self.graph, self.inputs))
        return Fitted(vectors, dot_scorer(vectors))


def train_edge_model(
    model: EdgeModel,
    graph: Graph,
    seed: int,
    *,
    epochs: int,
    lr: float,
    partners: int,
    penalty: Penalty | None = None,
) -> Fitted:
    """Each epoch has every edge, and fresh uniform partners for each node. None is reweighted."""
    sampler, optimiser = (
        PairSampler(graph, stream(seed, "partners")),
        adam(model.parameters(), lr, betas=model.betas),
    )
    arcs, sources = sampler.arcs, np.repeat(graph.sides[0], partners)
    for _ in range(epochs):
        pairs = np.vstack([arcs, sampler.non_edges_of(sources)])
        logits, linked = model(pairs), floats(np.arange(len(pairs)) < len(arcs))
        loss = nn.functional.binary_cross_entropy_with_logits(logits, linked)
        descend(loss + penalty(logits, pairs, len(arcs)) if penalty else loss, optimiser)
    return model.fitted()
