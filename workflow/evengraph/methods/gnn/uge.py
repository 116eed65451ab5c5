"""UGE: change an embedder's loss, so that it fits the graph as if groups had not shaped its edges.

The authors published their edge weights but no code for them: UGE-W is our reconstruction.
"""

from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import Field

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical
from evengraph.graph import Graph
from evengraph.methods.declaration import Base, Method, Protects, Span, Supports, Surveyed
from evengraph.methods.fitted import Fitted, dot_scorer
from evengraph.methods.parts.pairs import PairSampler
from evengraph.methods.parts.params import (
    Dimension,
    Epochs,
    Hidden,
    Rate,
    TorchParams,
    UseFeatures,
)
from evengraph.methods.view import View
from evengraph.randomness import stream

if TYPE_CHECKING:
    from torch import Tensor

DROPOUT = 0.5


class Params(TorchParams):
    variant: Literal["W", "R", "C"] = Field(
        "C", description="W reweights edges, R adds the penalty, C does both."
    )
    penalty: float = Field(0.5, ge=0, description="λ. With R and 0, this is the base model.")
    most_weight: float | None = Field(None, gt=0, description="A cap on an edge's weight.")
    encoder: Literal["gcn", "gat", "sgc", "sage", "table"] = Field("gcn", description="The model.")
    dim: Dimension = 16
    hidden: Hidden = 64
    epochs: Epochs = 300
    lr: Rate = 0.01
    features: UseFeatures = True


def classes(graph: Graph, groups: Categorical) -> tuple[Ints, Ints]:
    """A node's fine class is its side and group, and its coarse class is its side alone."""
    return graph.by_side(groups.strata), graph.by_side(np.zeros(graph.n_nodes, dtype=int))


def edge_weights(arcs: Ints, fine: Ints, coarse: Ints) -> Floats:
    """The edge rate between the ends' coarse classes over that between their fine classes."""

    def rates(of: Ints) -> Floats:
        ends, sizes = of[arcs], np.bincount(of)
        _, cell, counts = np.unique(ends @ [len(sizes), 1], return_inverse=True, return_counts=True)
        return counts[cell] / sizes[ends].prod(axis=1)

    return rates(coarse) / rates(fine)


def penalty(vectors: "Tensor", fine: "Tensor", coarse: "Tensor") -> "Tensor":
    """How far the mean dot product between two fine classes is from that of their coarse ones."""

    def means(of: "Tensor") -> "Tensor":
        sizes = of.bincount()
        return (
            vectors.new_zeros(len(sizes), vectors.shape[1]).index_add(0, of, vectors)
            / sizes[:, None]
        )

    own = means(fine)
    wider = means(coarse)[coarse.new_zeros(len(own)).scatter(0, fine, coarse)]
    return (own @ own.T - wider @ wider.T).square().mean()


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts import encoders, training
    from evengraph.methods.parts.inputs import Inputs
    from evengraph.methods.parts.products import pair_dots
    from evengraph.methods.parts.propagation import Propagation

    sampler = PairSampler(view.graph, stream(seed, "negatives"))
    arcs, (fine, coarse) = sampler.arcs, classes(view.graph, view.groups)
    weights = np.ones(len(arcs)) if params.variant == "R" else edge_weights(arcs, fine, coarse)
    print(f"The largest edge weight is {weights.max():.3g}.")
    with training.session(params, seed):
        inputs, graph = Inputs.of(view, features=params.features), Propagation.of(view.graph)
        shape = inputs.width, params.hidden, params.dim, DROPOUT
        encoder = {
            "gcn": lambda: encoders.Gcn(*shape),
            "gat": lambda: encoders.Gat(
                inputs.width, -(-params.hidden // 8), params.dim, 0, heads=8
            ),
            "sgc": lambda: encoders.Sgc(inputs.width, params.dim, hops=2),
            "sage": lambda: encoders.Sage(*shape),
            "table": lambda: encoders.Table(view.graph.n_nodes, params.dim),
        }[params.encoder]()
        optimiser = training.adam(encoder.parameters(), params.lr)
        capped = training.floats(weights.clip(max=params.most_weight or np.inf))
        of_nodes = training.indices(fine), training.indices(coarse)
        for _ in range(params.epochs):
            vectors, non_edges = encoder(graph, inputs), sampler.non_edges_of(arcs[:, 0])
            loss = training.link_loss(
                pair_dots(vectors, arcs), pair_dots(vectors, non_edges), capped
            )
            if params.variant != "W":
                loss = loss + params.penalty * penalty(vectors, *of_nodes)
            training.descend(loss, optimiser)
        with training.evaluating(encoder):
            embedding = training.array(encoder(graph, inputs))
    return Fitted(embedding, dot_scorer(embedding))


UGE = Method(
    id="uge",
    title="UGE",
    kind="fair",
    citation="Wang, Lin, Li and Wang, WWW 2022",
    params=Params,
    fit=fit,
    supports=Supports(directed=True, bipartite=True, features="optional"),
    protects=Protects(many_groups=True, several=True, missing="They form one more group."),
    surveyed=Surveyed("UGE", "Reweighted edges, penalty on group means", ("representation",)),
    strength="penalty",
    strength_span=Span(0.005, 50, log=True),
    base=Base(params={"variant": "R", "penalty": 0}, idle=("most_weight",)),
)
