"""Deal the triples that the method did not get."""

from dataclasses import dataclass

from evengraph.arrays import Ints
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.tasks.link.split import deal_edges
from evengraph.tasks.triple.split import on_edges_of, triples_of


@dataclass(frozen=True, eq=False)
class HeldOutTriples:
    evaluated: dict[str, Ints]
    true: Ints
    """Every triple of the graph. None of them counts against another's rank."""


def hold_out(graph: Graph, view: View, seed: int, shares: list[float]) -> HeldOutTriples:
    triples = triples_of(graph)
    unseen = triples[~on_edges_of(view.graph, triples)]
    parts = deal_edges(unseen[:, ::2], graph.n_nodes, shares[2:], stream(seed, "held-out edges"))
    return HeldOutTriples({"validation": unseen[parts == 0], "test": unseen[parts == 1]}, triples)
