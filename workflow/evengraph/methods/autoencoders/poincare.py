"""One free point per node in the Poincaré ball. This is the embedder that BiaScope calls HGCN."""

from typing import TYPE_CHECKING

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import HyperbolicParams
from evengraph.methods.view import View

if TYPE_CHECKING:
    from torch import Tensor

DECAY_NODES = 2_708
"""The loss is a mean but the decay is per node, so it is scaled down on graphs larger than Cora."""


def transported(vectors: "Tensor", start: "Tensor", end: "Tensor") -> "Tensor":
    """Carry tangent vectors along the geodesic: the gyration gyr[end, −start], rescaled."""
    from evengraph.methods.parts.hyperbolic import dot

    u, v = end, -start
    uu, vv, uv, uw, vw = dot(u, u), dot(v, v), dot(u, v), dot(u, vectors), dot(v, vectors)
    turn = ((vw - uw * vv + 2 * uv * vw) * u - (vw * uu + uw) * v) / (1 + 2 * uv + uu * vv)
    return (vectors + 2 * turn) * (1 - uu) / (1 - vv)


class RiemannianAdam:
    def __init__(self, points: "Tensor", lr: float, decay: float) -> None:
        self.points, self.lr, self.decay, self.steps = points, lr, decay, 0
        self.mean, self.square = points.new_zeros(points.shape), points.new_zeros(len(points), 1)

    def step(self, loss: "Tensor") -> None:
        from torch.autograd import grad

        from evengraph.methods.parts import hyperbolic as ball
        from evengraph.methods.parts.training import checked

        self.steps += 1
        x = self.points.detach()
        stretch = 2 / (1 - ball.dot(x, x))
        gradient = (grad(checked(loss), self.points)[0] + self.decay * x) / stretch**2
        self.mean.lerp_(gradient, 0.1)
        self.square.lerp_(stretch**2 * ball.dot(gradient, gradient), 0.001)
        rate = self.lr * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        move = -rate * self.mean / (self.square.sqrt() + 1e-8)
        moved = ball.inside(ball.mobius_add(x, ball.from_tangent(stretch * move / 2)))
        self.mean = transported(self.mean, x, moved)
        x.copy_(moved)


def fit(view: View, params: HyperbolicParams, seed: int) -> Fitted:
    import torch

    from evengraph.methods.parts.hyperbolic import set_aside, train_in_ball
    from evengraph.methods.parts.training import session

    graph, aside = set_aside(view.graph, seed)
    decay = params.weight_decay * min(1, DECAY_NODES / graph.n_nodes)
    with session(params, seed):
        model = torch.nn.ParameterList(
            [torch.empty(graph.n_nodes, params.dim).uniform_(-1e-5, 1e-5)]
        )
        step = RiemannianAdam(model[0], params.lr, decay).step
        return train_in_ball(model, lambda: model[0], step, graph, aside, params, seed)


POINCARE = Method(
    id="poincare",
    title="Poincaré embedding",
    kind="plain",
    citation="The shallow baseline of Chami, Ying, Ré and Leskovec, NeurIPS 2019",
    params=HyperbolicParams,
    fit=fit,
    supports=Supports(bipartite=True),
)
