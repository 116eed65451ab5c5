"""DKGE: a knowledge graph embedding whose own guess at each attribute is pushed towards uniform.

The authors published no code. This is our reconstruction from the abstract and the survey.
"""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from evengraph.arrays import Floats, Ints
from evengraph.errors import InputError, unknown
from evengraph.methods.declaration import (
    EMBEDDING_TASKS,
    Base,
    Method,
    Protects,
    Situation,
    Span,
    Supports,
    Surveyed,
)
from evengraph.methods.fitted import Bilinear, Fitted, TripleScorer
from evengraph.methods.parts.params import Dimension, Rate, TorchParams
from evengraph.methods.view import View
from evengraph.randomness import stream

if TYPE_CHECKING:
    from torch import Tensor

ATTRIBUTE_STEPS = 5
ATTRIBUTE_RATE = 0.05


class Params(TorchParams):
    weight: float = Field(10.0, ge=0, description="Weight of the KL term; 0 is the plain model.")
    whitelist: list[str] = Field(
        [], description="Relations of the triple task that may use the attributes after all."
    )
    dim: Dimension = 64
    steps: int = Field(1000, ge=1, description="Batches to train on.")
    batch: int = Field(2048, ge=1, description="Triples in a step.")
    negatives: int = Field(100, ge=1, description="Corrupted ends, shared by a batch.")
    shrinkage: float = Field(0.02, ge=0, description="Penalty on the squared length of rows used.")
    lr: Rate = 0.01


def turned(entities: "Tensor", relations: "Tensor", complex_: bool, back: bool = False) -> "Tensor":
    """e ⊙ w, or e ⊙ conj(w) going back. If complex, neighbouring columns hold one number."""
    import torch

    if not complex_:
        return entities * relations
    e, w = (torch.view_as_complex(x.unflatten(-1, (-1, 2))) for x in (entities, relations))
    return torch.view_as_real(e * (w.conj() if back else w)).flatten(-2)


def imbalance(scores: "Tensor") -> "Tensor":
    """KL(uniform ‖ softmax(scores)), averaged over rows."""
    return -scores.log_softmax(dim=1).mean() - np.log(scores.shape[1])


class Guesser:
    """The model's own score of (node, has attribute, value), which plays the adversary."""

    def __init__(self, view: View, dim: int, complex_: bool) -> None:
        import torch

        from evengraph.methods.parts import training

        groups, self._complex = view.groups, complex_
        self.known, self.codes = groups.known, training.indices(groups.codes)
        self.relation = torch.ones(dim, requires_grad=True)
        self.values = (0.1 * torch.randn(len(groups.names), dim)).requires_grad_()
        # Otherwise the groups' sizes alone would pull the guess away from uniform.
        self._balance = training.floats(1 / groups.sizes)
        self._optimiser = training.adam([self.relation, self.values], ATTRIBUTE_RATE)

    def scores(self, entities: "Tensor") -> "Tensor":
        return entities @ turned(self.values, self.relation, self._complex, back=True).T

    def train_then_judge(self, table: "Tensor", nodes: Ints) -> "Tensor":
        """Learning moves only the guesser, and the KL term is stepped on by the entities alone."""
        from torch.nn.functional import cross_entropy

        from evengraph.methods.parts import training

        rows = training.indices(nodes[self.known[nodes]])
        if len(rows) == 0:
            return table.new_zeros(())
        entities = table.index_select(0, rows)
        for _ in range(ATTRIBUTE_STEPS):
            loss = cross_entropy(self.scores(entities.detach()), self.codes[rows], self._balance)
            training.descend(loss, self._optimiser)
        return imbalance(self.scores(entities))


def fit(view: View, params: Params, seed: int) -> Fitted:
    import torch

    from evengraph.methods.parts import training

    graph, rng = view.graph, stream(seed, "batches")
    knowledge = view.task == "triple" and graph.triples is not None
    triples = graph.triples if knowledge else np.insert(graph.edges, 1, 0, axis=1)
    assert triples is not None
    relations = graph.relations if knowledge else ("linked",)
    informed = whitelisted(relations, params.whitelist)
    complex_ = knowledge or graph.directed
    dim = params.dim + params.dim % 2 * complex_
    with training.session(params, seed):
        table = (0.1 * torch.randn(graph.n_nodes, dim)).requires_grad_()
        turns = (0.5 + 0.1 * torch.randn(len(relations), dim)).requires_grad_()
        with training.own_stream(seed, "guessers"):
            guessers = [Guesser(view.only(name), dim, complex_) for name in view.protect]
        # One vector per value, and a last for unknown, which is added in whitelisted relations.
        hints = [torch.zeros(len(g.values) + 1, dim, requires_grad=True) for g in guessers]
        optimiser = training.adam([table, turns, *hints], params.lr)

        def tables() -> list["Tensor"]:
            added = (hint[guesser.codes] for hint, guesser in zip(hints, guessers, strict=True))
            return [table, sum(added, table)] if informed.any() else [table]

        for _ in range(params.steps):
            batch = triples[
                rng.choice(len(triples), min(params.batch, len(triples)), replace=False)
            ]
            noise = [rng.choice(side, params.negatives) for side in graph.sides]
            loss = table.new_zeros(())
            for i, entities in enumerate(tables()):
                own = batch[informed[batch[:, 1]] == i]
                loss = loss + _link_loss(entities, turns, own, noise, params, complex_) / len(batch)
            for guesser in guessers if params.weight else ():
                loss = loss + params.weight * guesser.train_then_judge(
                    table, np.unique(batch[:, ::2])
                )
            training.descend(loss, optimiser)
        if knowledge:
            stacked = np.stack([_as_complex(training.array(entities)) for entities in tables()])
            scorer = TripleScorer(stacked, _as_complex(training.array(turns)), informed)
            return Fitted(training.array(table), triples=scorer)
        left, right = (
            training.array(x).astype(float) for x in (turned(table, turns, complex_), table)
        )
    return Fitted(right, Bilinear(left=left, right=right, logits=False))


def whitelisted(relations: tuple[str, ...], whitelist: list[str]) -> Ints:
    for name in set(whitelist) - set(relations):
        raise InputError(f"whitelist: {unknown('relation', name, relations)}")
    return np.isin(relations, whitelist).astype(int)


def _link_loss(
    table: "Tensor",
    turns: "Tensor",
    triples: Ints,
    noise: list[Ints],
    params: Params,
    complex_: bool,
) -> "Tensor":
    """Summed over the triples: the true head and the true tail, each against the sampled ones."""
    import torch

    from evengraph.methods.parts.training import indices

    sources = table, turns, table
    heads, relations, tails = (
        x.index_select(0, i) for x, i in zip(sources, indices(triples.T), strict=True)
    )
    forward, backward = (
        turned(heads, relations, complex_),
        turned(tails, relations, complex_, back=True),
    )
    true = (forward * tails).sum(dim=1)
    loss = params.shrinkage * (
        heads.square().sum() + tails.square().sum() + relations.square().sum()
    )
    for query, drawn in zip((backward, forward), noise, strict=True):
        rivals = (query @ table.index_select(0, indices(drawn)).T).logsumexp(dim=1)
        loss = loss + (torch.logaddexp(true, rivals) - true).sum() / 2
    return loss


def _as_complex(values: Floats) -> NDArray[np.complex128]:
    return values.astype(float).view(complex)


def declines(situation: Situation, params: Params) -> str | None:
    misplaced = params.whitelist and situation.task != "triple"
    return "takes a whitelist in the triple task only" if misplaced else None


DKGE = Method(
    id="dkge",
    title="DKGE (reconstruction)",
    kind="fair",
    citation="Fisher, Mittal, Palfrey and Christodoulopoulos, EMNLP 2020",
    params=Params,
    fit=fit,
    supports=Supports(
        tasks=(*EMBEDDING_TASKS, "triple"), directed=True, bipartite=True, probabilities=False
    ),
    protects=Protects(many_groups=True, several=True, missing="They are left out of the KL term."),
    surveyed=Surveyed("DKGE", "Knowledge graphs, adversarial KL term", ("representation",)),
    strength="weight",
    strength_span=Span(0.1, 1000, log=True),
    base=Base(params={"weight": 0}),
    declines=declines,
)
