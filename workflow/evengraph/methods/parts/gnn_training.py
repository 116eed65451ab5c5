"""Train any encoder on the task at hand: on labels, outcomes, or edges (by dot products)."""

from collections.abc import Callable, Iterator

from torch import nn

from evengraph.graph import Graph
from evengraph.methods.fitted import Fitted, dot_scorer
from evengraph.methods.parts.encoders import Encoder
from evengraph.methods.parts.inputs import Inputs
from evengraph.methods.parts.pairs import PairSampler
from evengraph.methods.parts.params import GnnParams
from evengraph.methods.parts.products import pair_dots
from evengraph.methods.parts.propagation import Propagation
from evengraph.methods.parts.supervised import Labels, Outcomes, classified
from evengraph.methods.parts.training import (
    Best,
    adam,
    array,
    descend,
    evaluating,
    link_loss,
    session,
)
from evengraph.methods.view import View
from evengraph.randomness import stream


def train_gnn(
    view: View,
    params: GnnParams,
    seed: int,
    build: Callable[[int], Encoder],
    sharpness: float = 1,
) -> Fitted:
    """`build` takes the inputs' width. `sharpness` scales the vectors for the link decoder.

    After FairDrop, training sees masked graphs and prediction the whole training graph.
    """
    with session(params, seed):
        inputs = Inputs.of(
            view, features=params.features, attribute=params.use_attribute, scaling=params.scaling
        )
        encoder = build(inputs.width)
        if view.task in ("node", "regression"):
            return _on_labels(view, params, seed, encoder, inputs)
        return _on_edges(view, params, seed, encoder, inputs, sharpness)


def vector_width(view: View, params: GnnParams) -> int:
    return params.dim if params.head else len(view.label.names)


def epoch_graphs(
    view: View, epochs: int, redraw_every: int, seed: int, whole: Propagation
) -> Iterator[tuple[Graph, Propagation]]:
    rng, graph, propagation = stream(seed, "masks"), view.graph, whole
    for epoch in range(epochs):
        if view.survival is not None and epoch % redraw_every == 0:
            graph = view.draw(rng)
            propagation = Propagation.of(graph)
        yield graph, propagation


def _on_labels(
    view: View, params: GnnParams, seed: int, encoder: Encoder, inputs: Inputs
) -> Fitted:
    labels = Labels(view, seed, params.balanced) if view.task == "node" else Outcomes(view, seed)
    whole = Propagation.of(view.graph)
    outputs = labels.classes if isinstance(labels, Labels) else 1
    head = nn.Linear(params.dim, outputs) if params.head else nn.Identity()
    model = nn.ModuleList([encoder, head])
    optimiser, best = (
        adam(model.parameters(), params.lr, weight_decay=params.weight_decay),
        Best(model),
    )
    for _, propagation in epoch_graphs(view, params.epochs, params.redraw_every, seed, whole):
        descend(labels.loss(head(encoder(propagation, inputs))), optimiser)
        with evaluating(model):
            best.offer(-labels.loss(head(encoder(whole, inputs)), labels.aside).item())
    best.restore()
    with evaluating(model):
        if isinstance(labels, Outcomes):
            return labels.predicted(encoder(whole, inputs), head)
        return classified(lambda changed: encoder(whole, changed), head, inputs)


def _on_edges(
    view: View, params: GnnParams, seed: int, encoder: Encoder, inputs: Inputs, sharpness: float
) -> Fitted:
    whole, sampler = Propagation.of(view.graph), PairSampler(view.graph, stream(seed, "negatives"))
    optimiser = adam(encoder.parameters(), params.lr)
    for graph, propagation in epoch_graphs(view, params.epochs, params.redraw_every, seed, whole):
        vectors, non_edges = (
            sharpness * encoder(propagation, inputs),
            sampler.non_edges(graph.n_edges),
        )
        descend(
            link_loss(pair_dots(vectors, graph.edges), pair_dots(vectors, non_edges)), optimiser
        )
    with evaluating(encoder):
        embedding = array(encoder(whole, inputs))
    return Fitted(embedding, dot_scorer(sharpness * embedding))
