"""FairGNN: a classifier whose vectors hide the attribute from an adversary, and whose predictions
don't covary with it. Where few nodes have the attribute, a second network estimates the rest."""

import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import Field

from evengraph.arrays import Floats, Ints
from evengraph.columns import UNKNOWN, Categorical, Label
from evengraph.errors import FitError
from evengraph.methods.declaration import (
    Base,
    Method,
    Protects,
    Situation,
    Span,
    Supports,
    Surveyed,
)
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import (
    Balanced,
    Decay,
    Dimension,
    Dropout,
    Epochs,
    Hidden,
    LayeredGnnParams,
    Rate,
    TorchParams,
)
from evengraph.methods.view import View
from evengraph.randomness import library_seed, stream

if TYPE_CHECKING:
    from torch import Tensor

CHECK_EVERY = 10


class Params(TorchParams):
    body: Literal["gcn", "gat"] = Field("gcn", description="The network.")
    alpha: float = Field(10.0, ge=0, description="Weight of the covariance term.")
    beta: float = Field(1.0, ge=0, description="Weight of the adversary's loss.")
    known: int | None = Field(
        None, ge=2, description="Use the attribute of only this many nodes; by default of all."
    )
    floor: float = Field(
        0.95, ge=0, le=1, description="Share of the best balanced accuracy and AUC to keep."
    )
    balanced: Balanced = False
    dim: Dimension = 64
    hidden: Hidden = 64
    epochs: Epochs = 1000
    lr: Rate = 1e-3
    dropout: Dropout = 0.5
    weight_decay: Decay = 1e-5


def covariance(predicted: "Tensor", attribute: "Tensor") -> "Tensor":
    return ((attribute - attribute.mean()) * (predicted - predicted.mean())).mean().abs()


def shown_groups(view: View, known: int | None, seed: int) -> Categorical:
    groups = view.groups
    hidden = stream(seed, "known attributes").permutation(np.flatnonzero(groups.known))[known:]
    codes = groups.codes.copy()
    if known is not None:
        codes[hidden] = UNKNOWN
    shown = Categorical(codes, groups.names)
    if not shown.sizes.all():
        raise FitError("The nodes whose attribute is known are all of one group. Raise `known`.")
    return shown


def estimate_attribute(view: View, shown: Categorical, params: Params, seed: int) -> Floats:
    """The value where it is shown, and elsewhere a GCN's probability that it is 1."""
    from evengraph.methods.parts.encoders import Gcn
    from evengraph.methods.parts.gnn_training import train_gnn

    if shown.known.all():
        return shown.codes.astype(float)
    to_predict = View(replace(view.graph, label=Label.from_classes("attribute", shown)), "node")
    settings = LayeredGnnParams(
        dim=128, lr=params.lr, epochs=min(params.epochs, 800), device=params.device
    )
    estimated = train_gnn(
        to_predict,
        settings,
        library_seed(seed, "estimator"),
        lambda width: Gcn(width, 128, 128, 0.5),
    ).class_probabilities
    assert estimated is not None
    return np.where(shown.known, shown.codes, estimated[:, 1])


def choose_epoch(records: Floats, floor: float) -> int:
    """Rows are balanced accuracy, AUC and unfairness. Take the fairest near the best of both."""
    good = (records[:, :2] >= floor * records[:, :2].max(axis=0)).all(axis=1)
    if not good.any():
        return int(records[:, 1].argmax())
    return int(np.where(good, records[:, 2], np.inf).argmin())


def _record(chances: Floats, label: Label, aside: Ints, attribute: Floats) -> list[float]:
    """Gaps are taken with the working attribute, so they read no value that was not shown."""
    from evengraph.metrics.utility import auc

    truth, predicted = label.codes == label.positive, chances > 0.5
    both_classes = len(np.unique(truth[aside])) == 2
    unfairness = 0.0
    for among in (np.ones_like(truth), truth):
        members = np.column_stack([attribute, 1 - attribute])[among]
        if members.sum(axis=0).all():
            unfairness += np.ptp(predicted[among] @ members / members.sum(axis=0))
    # The AUC of decisions is balanced accuracy, which a classifier of one class can't do well on.
    utility = [
        auc(truth[aside], x[aside]) if both_classes else 0.5 for x in (1.0 * predicted, chances)
    ]
    return [*utility, unfairness]


def fit(view: View, params: Params, seed: int) -> Fitted:
    from torch import nn
    from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

    from evengraph.methods.parts import training
    from evengraph.methods.parts.encoders import Gat, Gcn
    from evengraph.methods.parts.inputs import Inputs
    from evengraph.methods.parts.propagation import Propagation
    from evengraph.methods.parts.supervised import Labels, classified

    working = estimate_attribute(view, shown_groups(view, params.known, seed), params, seed)
    with training.session(params, seed):
        inputs, graph, labels = (
            Inputs.of(view),
            Propagation.of(view.graph),
            Labels(view, seed, params.balanced),
        )
        shape = inputs.width, params.hidden, params.dim, params.dropout
        body = Gcn(*shape) if params.body == "gcn" else Gat(*shape, heads=1)
        head, attribute = nn.Linear(params.dim, 2), training.floats(working)
        with training.own_stream(seed, "adversary"):
            adversary = nn.Linear(params.dim, 1)
        model = nn.ModuleList([body, head])
        of_model, of_adversary = (
            training.adam(part.parameters(), params.lr, weight_decay=params.weight_decay)
            for part in (model, adversary)
        )
        records, losses, states, aside = [], [], [], labels.aside.cpu().numpy()
        for remaining in reversed(range(params.epochs)):
            vectors = body(graph, inputs)
            logits = head(vectors)
            loss = labels.loss(logits) + params.alpha * covariance(
                logits.softmax(1)[:, 1], attribute
            )
            found = cross_entropy(adversary(vectors)[:, 0], attribute)
            training.descend(loss - params.beta * found, of_model)
            training.descend(
                cross_entropy(adversary(vectors.detach())[:, 0], attribute), of_adversary
            )
            if remaining % CHECK_EVERY == 0:
                with training.evaluating(model):
                    logits = head(body(graph, inputs))
                chances = training.array(logits.softmax(1)[:, view.label.positive])
                records.append(_record(chances, labels.label, aside, working))
                losses.append(labels.loss(logits, labels.aside).item())
                states.append(copy.deepcopy(model.state_dict()))
        # Without its two terms this is the plain network, so its epoch is not chosen for fairness.
        fair = params.alpha or params.beta
        model.load_state_dict(
            states[choose_epoch(np.array(records), params.floor) if fair else np.argmin(losses)]
        )
        with training.evaluating(model):
            return classified(lambda changed: body(graph, changed), head, inputs)


def declines(situation: Situation, params: Params) -> str | None:
    classes = situation.traits.classes
    return f"needs two classes, and the label has {classes}" if classes > 2 else None


FAIRGNN = Method(
    id="fairgnn",
    title="FairGNN",
    kind="fair",
    citation="Dai and Wang, WSDM 2021",
    params=Params,
    fit=fit,
    supports=Supports(tasks=("node",), directed=True, features="required", learns_labels=True),
    protects=Protects(missing="A second network estimates their value."),
    surveyed=Surveyed(
        "FairGNN", "GNN, adversary, estimated attribute", ("group", "representation")
    ),
    strength="alpha",
    strength_span=Span(0.1, 100, log=True),
    base=Base(params={"alpha": 0, "beta": 0}, idle=("known", "floor")),
    declines=declines,
)
