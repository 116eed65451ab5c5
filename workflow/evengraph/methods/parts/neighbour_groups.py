"""Split each node's out-edges by the group that they lead to."""

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats, Ints


class NeighbourGroups:
    """A *bundle* is the arcs from one node into one group. Arrays have one entry per arc."""

    def __init__(self, adjacency: sparse.csr_array, strata: Ints) -> None:
        self._adjacency = adjacency
        self.starts = np.repeat(np.arange(len(strata)), np.diff(adjacency.indptr))
        self.ends = adjacency.indices
        n_groups = int(strata.max()) + 1
        keys = self.starts * n_groups + strata[self.ends]
        bundles, self._bundle = np.unique(keys, return_inverse=True)
        self.groups_reached = np.bincount(bundles // n_groups)[self.starts]
        """How many groups the arc's start has an edge into."""

    def share_out(self, bundle_mass: Floats, preference: Floats) -> sparse.csr_array:
        """Divide each bundle's mass among its arcs, in proportion to their preference."""
        steps = self._adjacency.copy()
        steps.data = bundle_mass * preference / np.bincount(self._bundle, preference)[self._bundle]
        steps.eliminate_zeros()
        return steps
