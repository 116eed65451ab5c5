"""The matrices along which a network passes messages. A node hears from its out-neighbours."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import torch
from scipy import sparse
from torch import Tensor

from evengraph.graph import Graph
from evengraph.methods.parts.products import SparseMatrix


@dataclass(frozen=True, eq=False)
class Propagation:
    looped: SparseMatrix
    """The pattern of A + I. Everything else here is values for its entries."""
    weights: Tensor

    @classmethod
    def of(cls, graph: Graph) -> Self:
        looped = SparseMatrix(graph.adjacency + sparse.eye_array(graph.n_nodes))
        return cls(looped, looped.values)

    @cached_property
    def symmetric(self) -> Tensor:
        """Â = D^-½ (A + I) D^-½."""
        looped, weights = self.looped, self.weights
        incoming = weights.new_zeros(looped.shape[1]).index_add(0, looped.columns, weights)
        from_rows = looped.row_sums(weights).rsqrt().index_select(0, looped.rows)
        return weights * from_rows * incoming.rsqrt().index_select(0, looped.columns)

    @cached_property
    def stochastic(self) -> Tensor:
        """P = D⁻¹ (A + I)."""
        return self._row_shares(self.weights)

    def convolve(self, dense: Tensor) -> Tensor:
        return self.looped.times(dense, self.symmetric)

    def neighbour_mean(self, dense: Tensor) -> Tensor:
        """The node itself is left out, and an empty mean is 0."""
        return self.looped.times(dense, self._neighbour_shares)

    def thinned(self, chance: float) -> "Propagation":
        """Drop each arc with that chance, but no loop."""
        kept = (torch.rand_like(self.weights) >= chance) | (self.looped.rows == self.looped.columns)
        return Propagation(self.looped, self.weights * kept)

    @cached_property
    def _neighbour_shares(self) -> Tensor:
        return self._row_shares(self.weights * (self.looped.rows != self.looped.columns))

    def _row_shares(self, values: Tensor) -> Tensor:
        totals = self.looped.row_sums(values).clamp(min=1e-30)
        return values / totals.index_select(0, self.looped.rows)
