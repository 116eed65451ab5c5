"""Draw pairs for a method to train on. Only training edges are known here, so none is revealed."""

import numpy as np

from evengraph.arrays import Bools, Ints
from evengraph.graph import Graph


class PairSampler:
    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self.graph, self._rng = graph, rng
        self._links = graph.adjacency.sorted_indices()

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
        from evengraph.methods.parts.row_kernels import unlinked

        return unlinked(self._links.indptr, self._links.indices, pairs)

    def non_edges_of(self, sources: Ints) -> Ints:
        """One draw per source, less those that turn out to be edges or loops."""
        pairs = self.partners_of(sources)
        return pairs.compress(self.is_non_edge(pairs), axis=0)

    def non_edges(self, draws: int) -> Ints:
        return self.non_edges_of(self._rng.choice(self.graph.sides[0], draws))
