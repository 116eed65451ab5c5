"""HGCN: two graph convolutions in the Poincaré ball, which average in the tangent space at 0."""

from typing import TYPE_CHECKING

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import Decay, Dropout, HyperbolicParams, UseFeatures
from evengraph.methods.view import View

if TYPE_CHECKING:
    from torch import Tensor

    from evengraph.methods.parts.propagation import Propagation


class Params(HyperbolicParams):
    dropout: Dropout = 0.0
    weight_decay: Decay = 1e-3
    features: UseFeatures = True


def layer(graph: "Propagation", projected: "Tensor", bias: "Tensor") -> "Tensor":
    """From W·log₀(x) to log₀ of the output: the bias is added in the ball, the mean outside it."""
    from evengraph.methods.parts import hyperbolic as ball

    shifted = ball.inside(ball.mobius_add(ball.from_tangent(projected), ball.from_tangent(bias)))
    return graph.looped.times(ball.to_tangent(shifted), graph.stochastic).relu()


def fit(view: View, params: Params, seed: int) -> Fitted:
    import torch

    from evengraph.methods.parts import hyperbolic, training
    from evengraph.methods.parts.inputs import Inputs, drop
    from evengraph.methods.parts.propagation import Propagation

    kept, aside = hyperbolic.set_aside(view.graph, seed)
    with training.session(params, seed):
        inputs, graph, dim = (
            Inputs.of(view, features=params.features),
            Propagation.of(kept),
            params.dim,
        )
        weights = [training.glorot(inputs.width, dim), training.glorot(dim, dim)]
        model = torch.nn.ParameterList([*weights, torch.zeros(dim), torch.zeros(dim)])
        optimiser = training.adam(model.parameters(), params.lr, weight_decay=params.weight_decay)

        def points() -> "Tensor":
            first, second = (drop(weight, params.dropout * model.training) for weight in weights)
            hidden = layer(graph, inputs.times(first), model[2])
            return hyperbolic.from_tangent(layer(graph, hidden @ second, model[3]))

        def step(loss: "Tensor") -> None:
            training.descend(loss, optimiser)

        return hyperbolic.train_in_ball(model, points, step, kept, aside, params, seed)


HGCN = Method(
    id="hgcn",
    title="HGCN",
    kind="plain",
    citation="Chami, Ying, Ré and Leskovec, NeurIPS 2019",
    params=Params,
    fit=fit,
    supports=Supports(bipartite=True, weights=True, features="optional"),
)
