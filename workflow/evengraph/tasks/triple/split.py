"""Choose the triples that a method may see."""

from dataclasses import replace

import numpy as np

from evengraph.arrays import Bools, Ints
from evengraph.errors import InputError
from evengraph.graph import Graph, pair_keys
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.tasks.link.split import deal_edges


def triples_of(graph: Graph) -> Ints:
    if graph.triples is None:
        raise InputError("The triple task needs a knowledge graph.")
    return graph.triples


def on_edges_of(graph: Graph, triples: Ints) -> Bools:
    return np.isin(pair_keys(triples[:, ::2], graph.n_nodes), pair_keys(graph.edges, graph.n_nodes))


def split(graph: Graph, seed: int, shares: list[float]) -> View:
    """All triples between two entities go together, since one relation gives away its inverse.

    No classifier is fitted here, so its share of the edges goes to training too.
    """
    parts = deal_edges(graph.edges, graph.n_nodes, shares, stream(seed, "training edges"))
    training, triples = graph.keep_edges(parts <= 1), triples_of(graph)
    return View(
        replace(training, label=None, triples=triples[on_edges_of(training, triples)]), "triple"
    )
