"""Choose the edges that the embedder may see."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from evengraph.arrays import Bools, Ints
from evengraph.errors import InputError
from evengraph.graph import Graph, pair_keys
from evengraph.methods.view import View
from evengraph.randomness import stream


def deal_edges(edges: Ints, n_nodes: int, shares: list[float], rng: np.random.Generator) -> Ints:
    """Give each edge the number of its part. Opposite arcs stay together, or one would leak."""
    pairs, pair_of_edge = np.unique(pair_keys(edges, n_nodes), return_inverse=True)
    bounds = np.round(np.cumsum(shares) / sum(shares) * len(pairs))
    return np.searchsorted(bounds, rng.permutation(len(pairs)), side="right")[pair_of_edge]


def connected_share(graph: Graph, share: float, rng: np.random.Generator) -> Bools:
    """Hide edges in a random order, but none whose loss would cut a component in two."""
    from scipy.sparse.csgraph import minimum_spanning_tree

    pairs, pair_of_edge = np.unique(pair_keys(graph.edges, graph.n_nodes), return_inverse=True)
    places, shape = 1 + rng.permutation(len(pairs)), (graph.n_nodes, graph.n_nodes)
    ends = (end.astype(np.int32) for end in np.divmod(pairs, graph.n_nodes))
    # Deleting the last edges first, but no bridge, leaves the minimum spanning forest.
    forest = minimum_spanning_tree(sparse.csr_array((places, tuple(ends)), shape=shape)).data
    wanted = round(share * len(pairs))
    if len(forest) > wanted:
        raise InputError(
            f"keep_connected needs {len(forest):,} edges, and edge_split leaves {wanted:,}."
        )
    order = np.argsort(np.where(np.isin(places, forest), 0, places))
    return (np.argsort(order) < wanted)[pair_of_edge]


def split(graph: Graph, seed: int, shares: list[float], connected: bool = False) -> View:
    """`shares` are those of the embedder, the classifier, validation and test."""
    rng = stream(seed, "training edges")
    if connected:
        kept = connected_share(graph, shares[0], rng)
    else:
        kept = deal_edges(graph.edges, graph.n_nodes, shares, rng) == 0
    return View(replace(graph.keep_edges(kept), label=None, triples=None), "link")
