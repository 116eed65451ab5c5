"""The Poincaré ball of curvature −1, and the training loop of the two methods that live in it."""

from collections.abc import Callable

import numpy as np
from torch import Tensor, nn

from evengraph.arrays import Ints
from evengraph.graph import Graph
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.ball_scorer import RADIUS, BallScorer
from evengraph.methods.parts.pairs import PairSampler
from evengraph.methods.parts.params import HyperbolicParams
from evengraph.methods.parts.training import Best, array, evaluating, indices, link_loss
from evengraph.metrics.utility import auc
from evengraph.randomness import stream

LONGEST = 0.996
SET_ASIDE = 0.05
FEWEST_EPOCHS = 100
"""On the few edges set aside, an untrained model can be the best by luck."""
TINY = 1e-15


def dot(x: Tensor, y: Tensor) -> Tensor:
    return (x * y).sum(dim=-1, keepdim=True)


def length(x: Tensor) -> Tensor:
    return dot(x, x).clamp(min=TINY).sqrt()


def inside(x: Tensor) -> Tensor:
    return x * (LONGEST / length(x)).clamp(max=1)


def from_tangent(v: Tensor) -> Tensor:
    return inside(v * length(v).tanh() / length(v))


def to_tangent(x: Tensor) -> Tensor:
    return x * length(x).atanh() / length(x)


def mobius_add(x: Tensor, y: Tensor) -> Tensor:
    xx, yy, xy = dot(x, x), dot(y, y), dot(x, y)
    return ((1 + 2 * xy + yy) * x + (1 - xx) * y) / (1 + 2 * xy + xx * yy).clamp(min=TINY)


def pair_logits(points: Tensor, pairs: Ints) -> Tensor:
    x, y = (points.index_select(0, ends) for ends in indices(pairs.T))
    stretched = dot(x - y, x - y) / ((1 - dot(x, x)) * (1 - dot(y, y)))
    # arcosh(1 + 2s) = 2 arsinh √s, which keeps its precision for points that nearly coincide.
    return RADIUS - (2 * stretched.clamp(min=TINY).sqrt().asinh()).square()[:, 0]


def set_aside(graph: Graph, seed: int) -> tuple[Graph, Ints]:
    """Split off the few training edges that decide when to stop."""
    count = max(1, round(SET_ASIDE * graph.n_edges))
    aside = stream(seed, "epoch edges").permutation(graph.n_edges) < count
    return graph.keep_edges(~aside), graph.edges[aside]


def train_in_ball(
    model: nn.Module,
    points: Callable[[], Tensor],
    step: Callable[[Tensor], None],
    graph: Graph,
    aside: Ints,
    params: HyperbolicParams,
    seed: int,
) -> Fitted:
    """`step` takes the loss. The result is the model at its best AUC on the edges set aside."""
    sampler, best = PairSampler(graph, stream(seed, "negatives")), Best(model)
    checked = np.vstack([aside, sampler.non_edges(max(len(aside), 100))])
    truth = np.arange(len(checked)) < len(aside)
    for epoch in range(1, params.epochs + 1):
        current, non_edges = points(), sampler.non_edges(graph.n_edges)
        step(2 * link_loss(pair_logits(current, graph.edges), pair_logits(current, non_edges)))
        if epoch < min(FEWEST_EPOCHS, params.epochs):
            continue
        with evaluating(model):
            best.offer(auc(truth, array(pair_logits(points(), checked))))
        if best.offers_since >= params.patience:
            break
    best.restore()
    with evaluating(model):
        embedding = array(points()).astype(float)
    return Fitted(embedding, BallScorer(points=embedding, logits=True))
