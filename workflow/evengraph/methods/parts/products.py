"""Sparse products with gradients, in memory that doesn't grow with entries × dimensions."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from evengraph.arrays import Ints
from evengraph.methods.parts import row_kernels
from evengraph.methods.parts.training import floats, indices

NUMBERS_AT_ONCE = 2**26
"""Of the rows that a GPU gathers. A CPU reads them in place."""


class SparseMatrix:
    """A fixed pattern of entries, whose values may be swapped for others or learnt."""

    def __init__(self, matrix: sparse.sparray) -> None:
        matrix = sparse.csr_array(matrix).sorted_indices()
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        by_column = np.argsort(matrix.indices, kind="stable")
        self.shape: tuple[int, int] = matrix.shape
        self.rows, self.columns = indices(rows), indices(matrix.indices)
        self.values = floats(matrix.data)
        self._starts, self._by_column = indices(matrix.indptr), indices(by_column)
        self._column_starts = indices(matrix.tocsc().indptr)
        self._column_rows = indices(rows[by_column])

    def times(self, dense: Tensor, values: Tensor | None = None) -> Tensor:
        return _Product.apply(self.values if values is None else values, dense, self)

    def row_sums(self, values: Tensor) -> Tensor:
        """Sum values that have one row per entry."""
        return values.new_zeros(self.shape[0], *values.shape[1:]).index_add(0, self.rows, values)

    def forward(self, values: Tensor, dense: Tensor) -> Tensor:
        return _weighted_sums(self.columns, self._starts, values, dense)

    def transposed(self, values: Tensor, dense: Tensor) -> Tensor:
        in_order = values.index_select(0, self._by_column)
        return _weighted_sums(self._column_rows, self._column_starts, in_order, dense)


def pair_dots(left: Tensor, pairs: Ints, right: Tensor | None = None) -> Tensor:
    """left[u] · right[v] for each pair (u, v). By default `right` is `left`."""
    first, second = indices(pairs.T)
    return _PairDots.apply(left, left if right is None else right, first, second)


def pair_distances(vectors: Tensor, pairs: Ints) -> Tensor:
    """‖z_u − z_v‖² for each pair (u, v)."""
    squares = vectors.square().sum(dim=1, keepdim=True)
    ones = torch.ones_like(squares)
    left, right = (
        torch.hstack([-2 * vectors, squares, ones]),
        torch.hstack([vectors, ones, squares]),
    )
    return pair_dots(left, pairs, right)


def _weighted_sums(members: Tensor, starts: Tensor, weights: Tensor, dense: Tensor) -> Tensor:
    # This is a CSR product, and several times faster on a CPU than torch.sparse.mm.
    return torch.nn.functional.embedding_bag(
        members,
        dense.detach().contiguous(),
        starts,
        mode="sum",
        per_sample_weights=weights.detach().contiguous(),
        include_last_offset=True,
    )


def _arrays(*tensors: Tensor) -> list[Any]:
    return [tensor.detach().contiguous().numpy() for tensor in tensors]


def _chunks(table: Tensor, *columns: Tensor) -> Iterator[tuple[Tensor, ...]]:
    size = max(1, NUMBERS_AT_ONCE // table.shape[1])
    return zip(*(column.split(size) for column in columns), strict=True)


def _dots(left: Tensor, right: Tensor, first: Tensor, second: Tensor) -> Tensor:
    if not left.is_cuda:
        return torch.from_numpy(row_kernels.dots(*_arrays(left, right, first, second)))
    return torch.cat(
        [
            left.index_select(0, u).mul_(right.index_select(0, v)).sum(dim=1)
            for u, v in _chunks(left, first, second)
        ]
    )


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, values: Tensor, dense: Tensor, matrix: SparseMatrix) -> Tensor:
        context.save_for_backward(values, dense)
        context.matrix = matrix
        return matrix.forward(values, dense)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (values, dense), matrix, (gradient,) = context.saved_tensors, context.matrix, gradients
        of_values, of_dense, _ = context.needs_input_grad
        return (
            _dots(gradient, dense, matrix.rows, matrix.columns) if of_values else None,
            matrix.transposed(values, gradient) if of_dense else None,
            None,
        )


class _PairDots(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, left: Tensor, right: Tensor, first: Tensor, second: Tensor) -> Tensor:
        context.save_for_backward(left, right, first, second)
        return _dots(left, right, first, second)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        left, right, first, second = context.saved_tensors
        if not left.is_cuda:
            found = row_kernels.dot_gradients(*_arrays(left, right, first, second, *gradients))
            return *map(torch.from_numpy, found), None, None
        of_left, of_right = left.new_zeros(left.shape), right.new_zeros(right.shape)
        for u, v, gradient in _chunks(left, first, second, gradients[0][:, None]):
            of_left.index_add_(0, u, right.index_select(0, v).mul_(gradient))
            of_right.index_add_(0, v, left.index_select(0, u).mul_(gradient))
        return of_left, of_right, None, None
