"""Two plain ways to keep a GCN's classes the same when the attribute among its inputs flips."""

from pydantic import Field

from evengraph.methods.declaration import Base, Method, Protects, Span, Supports, Surveyed
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import (
    Balanced,
    Decay,
    Dimension,
    Dropout,
    Epochs,
    Hidden,
    Rate,
    TorchParams,
)
from evengraph.methods.view import View

CITATION = "After Garg et al., AIES 2019"
SUPPORTS = Supports(
    tasks=("node",), directed=True, weights=True, features="required", learns_labels=True
)
BASE = Base("gcn", {"use_attribute": True})


class NetworkParams(TorchParams):
    balanced: Balanced = False
    dim: Dimension = 16
    hidden: Hidden = 16
    epochs: Epochs = 200
    lr: Rate = 0.01
    dropout: Dropout = 0.5
    weight_decay: Decay = 5e-4


class AugmentParams(NetworkParams):
    share: float = Field(0.5, ge=0, le=0.5, description="The flipped graph's share of the loss.")


class PairingParams(NetworkParams):
    weight: float = Field(1.0, ge=0, description="Weight of the logits' change under the flip.")


def train(view: View, params: NetworkParams, seed: int, share: float, weight: float) -> Fitted:
    import torch

    from evengraph.methods.parts import encoders, supervised, training
    from evengraph.methods.parts.inputs import Inputs
    from evengraph.methods.parts.propagation import Propagation

    def loss(nodes: torch.Tensor) -> torch.Tensor:
        # Both passes get the same dropout, so that they differ by the flip alone.
        with torch.random.fork_rng():
            flipped = head(body(graph, inputs.flipped()))
        actual = head(body(graph, inputs))
        fit = (1 - share) * labels.loss(actual, nodes) + share * labels.loss(flipped, nodes)
        change = actual - flipped
        return fit + weight * (change - change.mean(dim=1, keepdim=True)).abs().sum(dim=1).mean()

    with training.session(params, seed):
        inputs, graph = Inputs.of(view, attribute=True), Propagation.of(view.graph)
        body = encoders.Gcn(inputs.width, params.hidden, params.dim, params.dropout)
        labels = supervised.Labels(view, seed, params.balanced)
        head = torch.nn.Linear(params.dim, labels.classes)
        model = torch.nn.ModuleList([body, head])
        optimiser = training.adam(model.parameters(), params.lr, weight_decay=params.weight_decay)
        best = training.Best(model)
        for _ in range(params.epochs):
            training.descend(loss(labels.fitted), optimiser)
            with training.evaluating(model):
                best.offer(-loss(labels.aside).item())
        best.restore()
        with training.evaluating(model):
            return supervised.classified(lambda changed: body(graph, changed), head, inputs)


CF_AUGMENT = Method(
    id="cf-augment",
    title="Counterfactual augmentation",
    kind="fair",
    citation=CITATION,
    params=AugmentParams,
    fit=lambda view, params, seed: train(view, params, seed, params.share, 0),
    supports=SUPPORTS,
    protects=Protects(),
    surveyed=Surveyed("Augmentation", "GNN, same labels after a flip", ("counterfactual",)),
    strength="share",
    strength_span=Span(0.1, 0.5),
    base=BASE,
)
CF_PAIRING = Method(
    id="cf-pairing",
    title="Counterfactual logit pairing",
    kind="fair",
    citation=CITATION,
    params=PairingParams,
    fit=lambda view, params, seed: train(view, params, seed, 0, params.weight),
    supports=SUPPORTS,
    protects=Protects(),
    surveyed=Surveyed("Logit pairing", "GNN, same logits after a flip", ("counterfactual",)),
    strength="weight",
    strength_span=Span(0.01, 10, log=True),
    base=BASE,
)
