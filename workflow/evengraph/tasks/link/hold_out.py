"""Deal the edges that the embedder did not get, and pair each part with non-edges."""

from dataclasses import dataclass

import numpy as np

from evengraph.arrays import Bools, Ints
from evengraph.columns import Categorical, intersect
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
    """`validation` and `test`, with uniform negatives, then the test edges under other samplers."""
    non_edges: int


def hold_out(
    graph: Graph,
    view: View,
    seed: int,
    shares: list[float],
    samplers: list[str],
    protect: list[str],
) -> HeldOutLinks:
    seen = np.isin(
        pair_keys(graph.edges, graph.n_nodes), pair_keys(view.graph.edges, graph.n_nodes)
    )
    unseen = graph.edges[~seen]
    parts = deal_edges(unseen, graph.n_nodes, shares[1:], stream(seed, "held-out edges"))
    classifier, validation, test = (unseen[parts == part] for part in range(3))
    return with_negatives(graph, view.graph, classifier, validation, test, seed, samplers, protect)


def with_negatives(
    graph: Graph,
    training: Graph,
    classifier: Ints,
    validation: Ints,
    test: Ints,
    seed: int,
    samplers: list[str],
    protect: list[str],
) -> HeldOutLinks:
    def examples(name: str, edges: Ints, avoid: list[Ints], by: negatives.Proposal) -> Examples:
        rng = stream(seed, f"{name} negatives")
        drawn, stand_ins = negatives.draw_negatives(graph, edges, np.vstack(avoid), by, rng)
        note = f"{stand_ins:,} of {len(edges):,} negatives are uniform" if stand_ins else ""
        return Examples(np.vstack([edges, drawn]), np.repeat([True, False], len(edges)), note)

    uniform = negatives.uniform(graph)
    # Avoiding validation and test edges here would reveal them to the classifier.
    learnt = examples("classifier", classifier, [training.edges, classifier], uniform)
    used = [graph.edges, learnt.pairs]
    evaluated = {"validation": examples("validation", validation, used, uniform)}
    used.append(evaluated["validation"].pairs)
    proposals = {
        "test": uniform,
        "degree": negatives.degree_corrected(graph),
        "hard": negatives.hard(training),
    }
    if groups := [a for name in protect if isinstance(a := graph.attributes[name], Categorical)]:
        proposals["matched"] = negatives.matched(graph, intersect(groups).strata)
    for name, proposal in proposals.items():
        if name == "test" or name in samplers:
            evaluated[name] = examples(name, test, used, proposal)
    pairs = negatives.count_pairs(graph) * (2 if graph.directed else 1)
    return HeldOutLinks(learnt, evaluated, pairs - graph.n_edges)
