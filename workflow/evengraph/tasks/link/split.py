"""Choose the edges that the embedder may see."""

from dataclasses import replace

import numpy as np

from evengraph.arrays import Ints
from evengraph.graph import Graph, pair_keys
from evengraph.methods.view import View
from evengraph.randomness import stream


def deal_edges(edges: Ints, n_nodes: int, shares: list[float], rng: np.random.Generator) -> Ints:
    """Give each edge the number of its part. Opposite arcs stay together, or one would leak."""
    pairs, pair_of_edge = np.unique(pair_keys(edges, n_nodes), return_inverse=True)
    bounds = np.round(np.cumsum(shares) / sum(shares) * len(pairs))
    return np.searchsorted(bounds, rng.permutation(len(pairs)), side="right")[pair_of_edge]


def split(graph: Graph, seed: int, shares: list[float]) -> View:
    """`shares` are those of the embedder, the classifier, validation and test."""
    parts = deal_edges(graph.edges, graph.n_nodes, shares, stream(seed, "training edges"))
    return View(replace(graph.keep_edges(parts == 0), label=None, triples=None), "link")
