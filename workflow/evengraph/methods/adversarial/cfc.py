"""CFC: one embedding, and composable filters that each hide an attribute from an adversary."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from pydantic import Field

from evengraph.arrays import Ints
from evengraph.columns import UNKNOWN, Attribute, Categorical
from evengraph.methods.declaration import (
    Base,
    Method,
    Protects,
    Situation,
    Span,
    Supports,
    Surveyed,
)
from evengraph.methods.fitted import Fitted, dot_scorer
from evengraph.methods.parts.pairs import PairSampler
from evengraph.methods.parts.params import Dimension, Epochs, Rate, TorchParams
from evengraph.methods.view import View
from evengraph.randomness import stream

if TYPE_CHECKING:
    from torch import Tensor, nn

ADVERSARY_WIDTHS = {"shallow": (2, 2), "deep": (2, 4, 4, 2, 2, 1, 1, 0.5)}
"""Of the hidden layers, in multiples of `dim`."""


class Params(TorchParams):
    gamma: float = Field(10.0, ge=0, description="Weight of the adversaries' loss.")
    filters: list[str] | None = Field(
        None, description="The protected attributes to filter out of the result; by default all."
    )
    adversary: Literal["shallow", "deep"] = Field(
        "shallow", description="Two hidden layers, or the authors' eight."
    )
    adversary_steps: int = Field(5, ge=1, description="Its steps for each step of the embedding.")
    margin: float = Field(1.0, gt=0, description="By how much an edge should beat a corrupted one.")
    dim: Dimension = 30
    epochs: Epochs = 200
    batch: int = Field(8192, ge=2, description="Edges in a step.")
    lr: Rate = 0.01


class Model:
    def __init__(self, view: View, params: Params, seed: int) -> None:
        import torch
        from torch import nn

        from evengraph.methods.parts import training

        dim, self.params = params.dim, params
        self.table = nn.Parameter(torch.empty(view.graph.n_nodes, dim).uniform_(-6, 6) / dim**0.5)
        self.filters = nn.ModuleList(_filter(dim) for _ in view.protect)
        attributes = [view.graph.attributes[name] for name in view.protect]
        self.targets = [_targets(attribute) for attribute in attributes]
        self.known = [training.floats(attribute.known) for attribute in attributes]
        outputs = [len(a.names) if isinstance(a, Categorical) else 1 for a in attributes]
        widths = [max(1, round(dim * factor)) for factor in ADVERSARY_WIDTHS[params.adversary]]
        with training.own_stream(seed, "adversaries"):
            self.adversaries = [_adversary([dim, *widths], size) for size in outputs]
        self.of_embedding = training.adam([self.table, *self.filters.parameters()], params.lr)
        self.of_adversaries = [training.adam(a.parameters(), params.lr) for a in self.adversaries]

    def filtered(self, nodes: "Tensor", chosen: Ints) -> "Tensor":
        """The mean of the chosen filters' outputs; with none chosen, the table's own rows."""
        self.table.data.renorm_(2, 0, 1)
        rows = self.table.index_select(0, nodes)
        outputs = [self.filters[k](rows) for k in chosen.tolist()] or [rows]
        return sum(outputs[1:], outputs[0]) / len(outputs)

    def exposure(self, k: int, vectors: "Tensor", nodes: "Tensor", counts: "Tensor") -> "Tensor":
        """Adversary k's loss. A node counts once for each of its edges in the batch."""
        from torch.nn.functional import cross_entropy

        guesses, targets = self.adversaries[k](vectors), self.targets[k][nodes]
        if targets.is_floating_point():
            losses = (guesses[:, 0] - targets).square() / 2
        else:
            losses = cross_entropy(guesses, targets, ignore_index=UNKNOWN, reduction="none")
        counts = counts * self.known[k][nodes]
        return losses @ counts / counts.sum().clamp(min=1)

    def step(self, edges: Ints, corrupted: Ints, chosen: Ints) -> None:
        from evengraph.methods.parts import training

        distinct, positions = np.unique([edges, corrupted], return_inverse=True)
        edges, corrupted = positions.reshape(2, -1, 2)
        nodes = training.indices(distinct)
        counts = training.floats(np.bincount(edges.ravel(), minlength=len(nodes)))
        vectors = self.filtered(nodes, chosen)
        loss = edge_loss(vectors, edges, corrupted, self.params.margin)
        opposed = chosen if self.params.gamma else chosen[:0]
        for k in opposed.tolist():
            loss = loss - self.params.gamma * self.exposure(k, vectors, nodes, counts)
        training.descend(loss, self.of_embedding)
        for k in np.repeat(opposed, self.params.adversary_steps).tolist():
            training.descend(
                self.exposure(k, vectors.detach(), nodes, counts), self.of_adversaries[k]
            )


def edge_loss(vectors: "Tensor", edges: Ints, corrupted: Ints, margin: float) -> "Tensor":
    from evengraph.methods.parts.products import pair_dots

    return (margin - pair_dots(vectors, edges) + pair_dots(vectors, corrupted)).relu().mean()


def _targets(attribute: Attribute) -> "Tensor":
    """Groups to classify, or standardised numbers to regress on."""
    from evengraph.methods.parts import training

    if isinstance(attribute, Categorical):
        return training.indices(attribute.codes)
    known = attribute.values[attribute.known]
    return training.floats(np.nan_to_num((attribute.values - known.mean()) / (known.std() or 1)))


def _filter(dim: int) -> "nn.Module":
    from torch import nn

    layers = nn.Linear(dim, 2 * dim), nn.LeakyReLU(), nn.Linear(2 * dim, dim), nn.LeakyReLU()
    return nn.Sequential(*layers, nn.BatchNorm1d(dim))


def _adversary(widths: list[int], outputs: int) -> Any:
    from torch import nn

    from evengraph.methods.parts.inputs import Dropout

    hidden = [(nn.Linear(*shape), nn.LeakyReLU(0.2), Dropout(0.3)) for shape in pairwise(widths)]
    return nn.Sequential(
        *(layer for block in hidden for layer in block), nn.Linear(widths[-1], outputs)
    )


def train(view: View, params: Params, seed: int) -> Model:
    graph, rng = view.graph, stream(seed, "batches")
    model, arcs = Model(view, params, seed), PairSampler(graph, rng).arcs
    for _ in range(params.epochs):
        for edges in np.array_split(rng.permutation(arcs), -(-len(arcs) // params.batch)):
            corrupted, half = edges.copy(), len(edges) // 2
            corrupted[:half, 0] = rng.choice(graph.sides[0], half)
            corrupted[half:, 1] = rng.choice(graph.sides[1], len(edges) - half)
            model.step(edges, corrupted, np.flatnonzero(rng.random(len(view.protect)) < 0.5))
    return model


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts import training

    names = view.protect if params.filters is None else params.filters
    with training.session(params, seed):
        model, everyone = train(view, params, seed), training.indices(range(view.graph.n_nodes))
        with training.evaluating(model.filters):
            chosen = np.flatnonzero(np.isin(view.protect, names))
            embedding = training.array(model.filtered(everyone, chosen))
    return Fitted(embedding, dot_scorer(embedding, logits=False))


def declines(situation: Situation, params: Params) -> str | None:
    strangers = [name for name in params.filters or () if name not in situation.protected]
    return f"has no filter for {strangers[0]!r}: add it to `protect`" if strangers else None


CFC = Method(
    id="cfc",
    title="CFC",
    kind="fair",
    citation="Bose and Hamilton, ICML 2019",
    params=Params,
    fit=fit,
    supports=Supports(directed=True, bipartite=True, probabilities=False),
    protects=Protects(
        many_groups=True,
        continuous=True,
        several=True,
        missing="The adversary is not tested on them.",
    ),
    surveyed=Surveyed("CFC", "Adversaries, composable filters", ("representation",)),
    strength="gamma",
    strength_span=Span(0.1, 1000, log=True),
    base=Base(params={"gamma": 0}),
    declines=declines,
)
