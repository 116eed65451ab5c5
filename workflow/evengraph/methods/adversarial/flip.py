"""FLIP: DeepWalk with two heads on pairs. One predicts links; the other, an adversary, predicts
whether the ends share a group."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import Field

from evengraph.arrays import Bools, Floats, Ints
from evengraph.methods.declaration import Base, Method, Protects, Span, Supports, Surveyed
from evengraph.methods.fitted import Fitted, Scorer
from evengraph.methods.parts.pairs import PairSampler
from evengraph.methods.parts.params import Dimension, Epochs, Rate, TorchParams
from evengraph.methods.parts.walk_embedding import Rounds
from evengraph.methods.view import View
from evengraph.randomness import stream

if TYPE_CHECKING:
    from torch import Tensor

WALKS_IN_STEP = 32
SHARED_NEGATIVES = 32
SLOPE = 0.2
LARGEST_LOGIT = 10
"""The loss is flat beyond this."""


class Params(TorchParams):
    alpha: float = Field(0.1, ge=0, le=1, description="Weight of the adversary's loss.")
    beta: float = Field(0.2, ge=0, description="Weight of the link head's loss.")
    dim: Dimension = 128
    walks_per_node: int = Field(10, ge=1, le=10_000, description="Rounds of walks.")
    walk_length: int = Field(80, ge=2, le=1_000, description="Nodes in a walk.")
    window: int = Field(10, ge=1, description="Largest context radius.")
    negatives: int = Field(5, ge=1, description="Negative samples per context.")
    subsample: float = Field(1e-4, gt=0, le=1, description="Frequent nodes thin out above this.")
    epochs: Epochs = 3
    lr: Rate = 0.01


@dataclass(frozen=True, eq=False, kw_only=True)
class HeadScorer(Scorer):
    """The link head, with its first layer applied to each node once, averaged over both orders."""

    as_first: Floats
    as_second: Floats
    weights: Floats
    offset: float

    def score_pairs(self, first: Ints, second: Ints) -> Floats:
        orders = ((first, second), (second, first))
        hidden = [self.as_first[u] + self.as_second[v] for u, v in orders]
        return sum(np.maximum(h, SLOPE * h) for h in hidden) @ self.weights / 2 + self.offset

    def score_block(self, sources: Ints, targets: slice) -> Floats:
        from evengraph.methods.parts.row_kernels import leaky_sums

        orders = (self.as_first, self.as_second), (self.as_second, self.as_first)
        both = sum(leaky_sums(a[sources], b[targets], self.weights, SLOPE) for a, b in orders)
        return np.asarray(both) / 2 + self.offset


def skipgram_pull(
    centres: "Tensor", others: "Tensor", in_window: Bools, negatives: int
) -> "Tensor":
    """A number with the gradient of skip-gram's loss, which itself would cost twice as much.

    `others` are each walk's contexts and then its negatives, which all of its centres share.
    """
    from evengraph.methods.parts.training import floats

    logits, width = centres @ others.mT, in_window.shape[2]
    contexts = in_window.sum(axis=2, keepdims=True)
    fixed = logits.detach()
    errors = fixed.sigmoid()
    errors[..., :width].sub_(1).mul_(floats(in_window))
    errors[..., width:].mul_(floats(contexts * negatives / (others.shape[1] - width)))
    errors.mul_(fixed.abs().le_(LARGEST_LOGIT))
    return logits.flatten() @ errors.flatten() / max(contexts.sum(), 1)


def walk_batches(
    walks: Ints, params: Params, rng: np.random.Generator
) -> Iterator[tuple[Any, ...]]:
    """One epoch: thinned walks, which of their positions are contexts of which, and negatives."""
    counts = np.bincount(walks[walks >= 0])
    rarity = params.subsample * counts.sum() / np.maximum(counts, 1)
    keep, noise = np.sqrt(rarity) + rarity, np.cumsum(np.sqrt(counts))
    apart = np.abs(np.subtract.outer(*[np.arange(walks.shape[1])] * 2))
    for batch in np.array_split(rng.permutation(walks), -(-len(walks) // WALKS_IN_STEP)):
        kept = (batch >= 0) & (rng.random(batch.shape) < keep[batch])
        width = max(1, kept.sum(axis=1).max())
        closed_up = np.argsort(~kept, axis=1, kind="stable")[:, :width]
        batch, kept = (np.take_along_axis(x, closed_up, axis=1) for x in (batch, kept))
        radius = rng.integers(1, params.window + 1, size=(len(batch), 1, 1))
        in_window = (apart[:width, :width] <= radius) & kept[:, None] & kept[:, :, None]
        in_window &= batch[:, None] != batch[:, :, None]
        drawn = np.searchsorted(noise, rng.random((len(batch), SHARED_NEGATIVES)) * noise[-1])
        yield batch * kept, in_window, drawn


def labelled_pairs(sampler: PairSampler, rng: np.random.Generator) -> Ints:
    """Rows of two ends, in a random order, and 1 for an edge: all edges and as many non-edges."""
    edges = sampler.graph.edges
    pairs = rng.permuted(np.vstack([edges, sampler.non_edges(len(edges))]), axis=1)
    return rng.permutation(np.column_stack([pairs, np.arange(len(pairs)) < len(edges)]))


def fit(view: View, params: Params, seed: int) -> Fitted:
    import torch
    from torch import nn
    from torch.nn.functional import binary_cross_entropy_with_logits

    from evengraph.methods.parts import training
    from evengraph.methods.parts.row_adam import RowAdam
    from evengraph.methods.parts.training import floats, indices

    def head() -> Any:
        layers = nn.Linear(2 * params.dim, params.dim), nn.Linear(params.dim, 1)
        for layer in layers:
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.bias)
        return nn.Sequential(layers[0], nn.LeakyReLU(SLOPE), layers[1])

    def head_loss(model: Any, ends: "Tensor", answers: "Tensor") -> "Tensor":
        total = binary_cross_entropy_with_logits(model(ends)[:, 0], answers, reduction="sum")
        return total / max(len(ends), 1)

    graph, groups = view.graph, view.groups
    walks, walk_rng, pair_rng = (
        np.vstack(list(Rounds(view, params, seed))),
        stream(seed, "contexts"),
        stream(seed, "pairs"),
    )
    sampler = PairSampler(graph, pair_rng)
    with training.session(params, seed):
        table = nn.Parameter(torch.empty(graph.n_nodes, params.dim).uniform_(-1, 1) / params.dim)
        contexts, linker, adversary = nn.Parameter(torch.zeros_like(table)), head(), head()
        of_tables = RowAdam([table, contexts], params.lr)
        of_heads = training.adam([*linker.parameters(), *adversary.parameters()], params.lr)
        for _ in range(params.epochs):
            slices = np.array_split(
                labelled_pairs(sampler, pair_rng), -(-len(walks) // WALKS_IN_STEP)
            )
            batches = walk_batches(walks, params, walk_rng)
            for rows, (batch, in_window, noise) in zip(slices, batches, strict=True):
                pairs, linked = rows[:, :2], floats(rows[:, 2])
                known = np.flatnonzero(groups.known[pairs].all(axis=1))
                same = floats(np.equal(*groups.codes[pairs[known]].T))
                ends, centres = of_tables.rows(table, pairs, batch)
                ends = ends.flatten(1)
                fixed = ends.detach()
                heads = head_loss(adversary, fixed[indices(known)], same) + head_loss(
                    linker, fixed, linked
                )
                training.descend(heads, of_heads)
                (others,) = of_tables.rows(contexts, np.hstack([batch, noise]))
                pull = skipgram_pull(centres, others, in_window, params.negatives)
                loss = (1 - params.alpha) * pull
                loss = loss - params.alpha * head_loss(adversary, ends[indices(known)], same)
                of_tables.descend(loss + params.beta * head_loss(linker, ends, linked))
    vectors = training.array(table).astype(float)
    inner, bias, outer, offset = (training.array(p).astype(float) for p in linker.parameters())
    as_first, as_second = (vectors @ half.T for half in np.hsplit(inner, 2))
    scorer = HeadScorer(
        as_first=as_first + bias,
        as_second=as_second,
        weights=outer[0],
        offset=offset[0],
        logits=True,
    )
    return Fitted(vectors, scorer)


FLIP = Method(
    id="flip",
    title="FLIP",
    kind="fair",
    citation="Masrour, Wilson, Yan, Tan and Esfahanian, AAAI 2020",
    params=Params,
    fit=fit,
    supports=Supports(weights=True),
    protects=Protects(many_groups=True, several=True, missing="The adversary skips their pairs."),
    surveyed=Surveyed("FLIP", "Adversary on pairs", ("group", "representation")),
    strength="alpha",
    strength_span=Span(0.05, 0.8, log=True),
    base=Base(params={"alpha": 0}),
)
