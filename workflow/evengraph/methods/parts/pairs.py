"""Draw pairs for a method to train on. Only training edges are known here, so none is revealed."""

import numpy as np

from evengraph.arrays import Bools, Ints
from evengraph.graph import Graph, pair_keys


class PairSampler:
    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self.graph, self._rng = graph, rng
        # With both directions listed, one source's look-ups stay in one stretch of memory.
        entries = np.column_stack(graph.adjacency.nonzero())
        self._edge_keys = pair_keys(entries, graph.n_nodes, ordered=True)

    @property
    def arcs(self) -> Ints:
        """The edges, in both directions unless the graph is directed or two-sided."""
        graph = self.graph
        one_way = graph.directed or graph.bipartite
        return graph.edges if one_way else np.vstack([graph.edges, graph.edges[:, ::-1]])

    def partners_of(self, sources: Ints) -> Ints:
        """Pair each source with a uniform target, which may be itself or a neighbour."""
        return np.column_stack([sources, self._rng.choice(self.graph.sides[1], len(sources))])

    def is_non_edge(self, pairs: Ints) -> Bools:
        keys = pair_keys(pairs, self.graph.n_nodes, ordered=True)
        nearest = np.searchsorted(self._edge_keys, keys).clip(max=len(self._edge_keys) - 1)
        return np.asarray((self._edge_keys[nearest] != keys) & (pairs[:, 0] != pairs[:, 1]))

    def non_edges_of(self, sources: Ints) -> Ints:
        """One draw per source, less those that turn out to be edges or loops."""
        pairs = self.partners_of(sources)
        return pairs[self.is_non_edge(pairs)]

    def non_edges(self, draws: int) -> Ints:
        return self.non_edges_of(self._rng.choice(self.graph.sides[0], draws))
