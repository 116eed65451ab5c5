"""Deal the edges that the embedder did not get, and pair each part with non-edges."""

from dataclasses import dataclass

import numpy as np

from evengraph.arrays import Bools, Ints
from evengraph.columns import Categorical, intersect
from evengraph.errors import InputError
from evengraph.graph import Graph, pair_keys
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.tasks.link import negatives
from evengraph.tasks.link.split import deal_edges


@dataclass(frozen=True, eq=False)
class Examples:
    pairs: Ints
    truth: Bools
    note: str = ""


@dataclass(frozen=True, eq=False)
class HeldOutLinks:
    classifier: Examples
    evaluated: dict[str, Examples]
    """`validation`, if any, and `test` with uniform negatives; then `test` under other samplers."""
    non_edges: int


def hold_out(
    graph: Graph,
    view: View,
    seed: int,
    shares: list[float],
    samplers: list[str],
    protect: list[str],
    classifier_sampler: str = "uniform",
) -> HeldOutLinks:
    """With no share of its own, the classifier learns from the embedder's edges."""
    every, seen = (pair_keys(g.edges, g.n_nodes, ordered=True) for g in (graph, view.graph))
    unseen = np.delete(graph.edges, np.searchsorted(every, seen), axis=0)
    parts = deal_edges(unseen, graph.n_nodes, shares[1:], stream(seed, "held-out edges"))
    classifier, validation, test = (unseen[parts == part] for part in range(3))
    edges = classifier if shares[1] else view.graph.edges, validation, test
    return with_negatives(graph, view.graph, *edges, seed, samplers, protect, classifier_sampler)


def with_negatives(
    graph: Graph,
    training: Graph,
    classifier: Ints,
    validation: Ints,
    test: Ints,
    seed: int,
    samplers: list[str],
    protect: list[str],
    classifier_sampler: str = "uniform",
) -> HeldOutLinks:
    def examples(name: str, edges: Ints, avoid: list[Ints], by: negatives.Proposal) -> Examples:
        rng = stream(seed, f"{name} negatives")
        drawn, stand_ins = negatives.draw_negatives(graph, edges, np.vstack(avoid), by, rng)
        note = f"{stand_ins:,} of {len(edges):,} negatives are uniform" if stand_ins else ""
        return Examples(np.vstack([edges, drawn]), np.repeat([True, False], len(edges)), note)

    # Avoiding or counting validation and test edges here would reveal them to the classifier.
    if (sampler := _proposals(training, training, protect).get(classifier_sampler)) is None:
        raise InputError("classifier_sampler is matched, but no protected attribute has groups.")
    learnt = examples("classifier", classifier, [training.edges, classifier], sampler)
    used, evaluated = [graph.edges, learnt.pairs], {}
    proposals = _proposals(graph, training, protect)
    uniform = proposals.pop("uniform")
    if len(validation):
        evaluated["validation"] = examples("validation", validation, used, uniform)
        used.append(evaluated["validation"].pairs)
    evaluated["test"] = examples("test", test, used, uniform)
    for name, proposal in proposals.items():
        if name in samplers:
            evaluated[name] = examples(name, test, used, proposal)
    return HeldOutLinks(learnt, evaluated, graph.n_possible_edges - graph.n_edges)


def _proposals(graph: Graph, training: Graph, protect: list[str]) -> dict[str, negatives.Proposal]:
    proposals = {
        "uniform": negatives.uniform(graph),
        "degree": negatives.degree_corrected(graph),
        "hard": negatives.hard(training),
    }
    if groups := [a for name in protect if isinstance(a := graph.attributes[name], Categorical)]:
        proposals["matched"] = negatives.matched(graph, intersect(groups).strata)
    return proposals
