"""Choose the edges that the embedder may see."""

from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from evengraph.arrays import Bools, Ints
from evengraph.errors import InputError
from evengraph.graph import Graph, pair_keys
from evengraph.methods.view import View
from evengraph.randomness import stream


def deal_edges(edges: Ints, n_nodes: int, shares: list[float], rng: np.random.Generator) -> Ints:
    """Give each edge the number of its part. Opposite arcs stay together, or one would leak."""
    pairs, pair_of_edge = pair_keys(edges, n_nodes), np.arange(len(edges))
    if (pairs[1:] <= pairs[:-1]).any():  # An undirected graph's are sorted and distinct already.
        pairs, pair_of_edge = np.unique(pairs, return_inverse=True)
    bounds = np.round(np.cumsum(shares) / sum(shares) * len(pairs)).astype(int)
    parts = np.repeat(np.arange(len(shares)), np.diff(bounds, prepend=0))
    return rng.permutation(parts)[pair_of_edge]


def connected_share(graph: Graph, share: float, tree: str, rng: np.random.Generator) -> Bools:
    """Keep a spanning tree of each component, and then edges at random."""
    pairs, pair_of_edge = np.unique(pair_keys(graph.edges, graph.n_nodes), return_inverse=True)
    places, wanted = 1 + rng.permutation(len(pairs)), round(share * len(pairs))
    if tree == "random-tree":
        forest = _minimum_forest(pairs, places, graph.n_nodes)
    else:
        forest = _depth_first_forest(graph, rng)
    if len(forest) > wanted:
        raise InputError(
            f"keep_connected needs {len(forest):,} edges, and edge_split leaves {wanted:,}."
        )
    order = np.argsort(np.where(np.isin(pairs, pair_keys(forest, graph.n_nodes)), 0, places))
    return (np.argsort(order) < wanted)[pair_of_edge]


def _minimum_forest(pairs: Ints, places: Ints, n_nodes: int) -> Ints:
    """What is left if edges are deleted from the last place on, but never a bridge."""
    first, second = (end.astype(np.int32) for end in np.divmod(pairs, n_nodes))
    weighted = sparse.csr_array((places, (first, second)), shape=(n_nodes, n_nodes))
    return np.column_stack(csgraph.minimum_spanning_tree(weighted).nonzero())


def _depth_first_forest(graph: Graph, rng: np.random.Generator) -> Ints:
    """One search from an added node, which has an arc to a random root in each component."""
    n, shuffled = graph.n_nodes, rng.permutation(graph.n_nodes)
    components = csgraph.connected_components(graph.links)[1]
    roots = shuffled[np.unique(components[shuffled], return_index=True)[1]]
    arcs = np.vstack([graph.edges, np.column_stack([np.full(len(roots), n), roots])])
    matrix = sparse.csr_array((np.ones(len(arcs)), tuple(arcs.T.astype(np.int32))), (n + 1, n + 1))
    parents = csgraph.depth_first_order(matrix, n, directed=False)[1][:n]
    return np.column_stack([parents, np.arange(n)])[parents != n]


def split(graph: Graph, seed: int, shares: list[float], tree: str | None = None) -> View:
    """`shares` are those of the embedder, the classifier, validation and test."""
    rng = stream(seed, "training edges")
    if tree:
        kept = connected_share(graph, shares[0], tree, rng)
    else:
        kept = deal_edges(graph.edges, graph.n_nodes, shares, rng) == 0
    return View(replace(graph.keep_edges(kept), label=None, triples=None), "link")
