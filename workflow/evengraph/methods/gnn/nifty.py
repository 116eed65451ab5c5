"""NIFTY: a network that agrees with itself when the attribute is flipped and noise is added."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from evengraph.methods.declaration import Base, Method, Protects, Span, Supports, Surveyed
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import (
    Balanced,
    Decay,
    Dimension,
    Dropout,
    Epochs,
    Rate,
    Scaling,
    TorchParams,
)
from evengraph.methods.view import View

if TYPE_CHECKING:
    from torch import Tensor, nn

    from evengraph.methods.parts.inputs import Inputs
    from evengraph.methods.parts.propagation import Propagation

Perturbed = tuple["Propagation", "Inputs"]


class Params(TorchParams):
    encoder: Literal["gcn", "sage"] = Field("gcn", description="The network.")
    agreement: float = Field(0.6, ge=0, lt=1, description="λ: weight of the views' agreement.")
    edge_drop: float = Field(0.001, ge=0, lt=1, description="Chance that a view lacks an arc.")
    feature_noise: float = Field(0.1, ge=0, le=1, description="Chance that a column is shifted.")
    balanced: Balanced = False
    scaling: Scaling = "numeric"
    dim: Dimension = 16
    epochs: Epochs = 1000
    lr: Rate = 1e-3
    dropout: Dropout = 0.5
    weight_decay: Decay = 1e-5


def build(width: int, classes: int, params: Params) -> "nn.ModuleDict":
    """Every weight is divided by its largest singular value."""
    from torch import nn
    from torch.nn.utils.parametrizations import spectral_norm

    dim = params.dim

    def linear(n_in: int, n_out: int) -> Any:
        layer = nn.Linear(n_in, n_out)
        nn.init.xavier_uniform_(layer.weight)
        nn.init.zeros_(layer.bias)
        return spectral_norm(layer)

    def perceptron() -> list[nn.Module]:
        return [linear(dim, dim), nn.BatchNorm1d(dim), nn.ReLU(), linear(dim, dim)]

    layers = [linear(width, dim)]
    if params.encoder == "sage":
        between = nn.Sequential(nn.ReLU(), nn.BatchNorm1d(dim), nn.Dropout(params.dropout))
        layers = [linear(width, 2 * dim), between, linear(dim, 2 * dim)]
    return nn.ModuleDict(
        {
            "encoder": nn.ModuleList(layers),
            "projector": nn.Sequential(*perceptron(), nn.BatchNorm1d(dim)),
            "predictor": nn.Sequential(*perceptron()),
            "classifier": linear(dim, classes),
        }
    )


def encode(layers: Any, graph: "Propagation", inputs: "Inputs") -> "Tensor":
    from evengraph.methods.parts.encoders import sage_layer

    first, *rest = layers
    projected = inputs.times(first.weight.T)
    if not rest:
        return graph.convolve(projected) + first.bias
    between, second = rest
    hidden = between(sage_layer(graph, projected, first.bias.chunk(2)[0]))
    return sage_layer(graph, hidden @ second.weight.T, second.bias.chunk(2)[0])


def two_views(graph: "Propagation", inputs: "Inputs", params: Params) -> list[Perturbed]:
    """Each drops arcs and shifts some columns by one number. The second flips the attribute."""
    import torch

    def perturbed(start: "Inputs") -> Perturbed:
        shift = torch.randn(()) * (torch.rand(inputs.width) < params.feature_noise)
        shift[-1] = 0
        return graph.thinned(params.edge_drop), start.changed(lambda weight: shift @ weight)

    return [perturbed(inputs), perturbed(inputs.flipped())]


def disagreement(projections: list["Tensor"], predictions: list["Tensor"]) -> "Tensor":
    """Minus the mean cosine of each view's prediction with the other view's fixed projection."""
    from torch import cosine_similarity

    first, second = (
        cosine_similarity(prediction, target.detach()).mean()
        for prediction, target in zip(predictions, reversed(projections), strict=True)
    )
    return -(first + second) / 2


def train(view: View, params: Params, seed: int) -> tuple["nn.ModuleDict", Fitted]:
    from evengraph.methods.parts import training
    from evengraph.methods.parts.inputs import Inputs
    from evengraph.methods.parts.propagation import Propagation
    from evengraph.methods.parts.supervised import Labels, classified

    inputs, graph, labels = (
        Inputs.of(view, attribute=True, scaling=params.scaling),
        Propagation.of(view.graph),
        Labels(view, seed, params.balanced),
    )
    model = build(inputs.width, labels.classes, params)

    def agreement_loss(encoded: list["Tensor"], nodes: "Tensor") -> "Tensor":
        projections = [model["projector"](vectors) for vectors in encoded]
        predictions = [model["predictor"](projection)[nodes] for projection in projections]
        return params.agreement * disagreement([p[nodes] for p in projections], predictions)

    def label_loss(encoded: list["Tensor"], nodes: "Tensor") -> "Tensor":
        first, second = (labels.loss(model["classifier"](vectors), nodes) for vectors in encoded)
        return (first + second) / 2

    def encoded(views: list[Perturbed]) -> list["Tensor"]:
        return [encode(model["encoder"], *perturbed) for perturbed in views]

    def optimiser(*parts: str) -> Any:
        parameters = [p for part in parts for p in model[part].parameters()]
        return training.adam(parameters, params.lr, weight_decay=params.weight_decay)

    for_agreement = optimiser("encoder", "projector", "predictor")
    for_labels = optimiser("encoder", "classifier")
    fixed_views, best = two_views(graph, inputs, params), training.Best(model)
    for _ in range(params.epochs):
        views = two_views(graph, inputs, params)
        model.zero_grad()
        training.checked(agreement_loss(encoded(views), labels.fitted)).backward()
        for_agreement.step()
        # The encoder's gradient is kept, as in the authors' code. Adam ignores a loss's scale, so
        # without that the weight of the agreement would do next to nothing.
        training.checked(
            (1 - params.agreement) * label_loss(encoded(views), labels.fitted)
        ).backward()
        for_labels.step()
        with training.evaluating(model):
            fixed = encoded(fixed_views)
            best.offer(
                -(agreement_loss(fixed, labels.aside) + label_loss(fixed, labels.aside)).item()
            )
    best.restore()
    with training.evaluating(model):
        return model, classified(
            lambda x: encode(model["encoder"], graph, x), model["classifier"], inputs
        )


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts.training import session

    with session(params, seed):
        return train(view, params, seed)[1]


NIFTY = Method(
    id="nifty",
    title="NIFTY",
    kind="fair",
    citation="Agarwal, Lakkaraju and Zitnik, UAI 2021",
    params=Params,
    fit=fit,
    supports=Supports(
        tasks=("node",), directed=True, weights=True, features="required", learns_labels=True
    ),
    protects=Protects(),
    surveyed=Surveyed("NIFTY", "GNN, perturbed views, stability", ("counterfactual",)),
    strength="agreement",
    strength_span=Span(0.1, 0.9),
    base=lambda params: Base(params.encoder, {"use_attribute": True}),
)
