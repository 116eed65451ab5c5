"""Adam for large tables, at a cost per step that depends only on the rows used."""

import numpy as np
import torch
from torch import Tensor

from evengraph.arrays import Ints
from evengraph.methods.parts.training import checked, indices


class RowAdam:
    """Gives what torch.optim.SparseAdam gives, without sorting a sparse gradient at each step."""

    def __init__(self, tables: list[Tensor], lr: float) -> None:
        self._lr, self._steps = lr, 0
        self._moments = {
            table: (torch.zeros_like(table), torch.zeros_like(table)) for table in tables
        }
        self._used: list[tuple[Tensor, Tensor, Tensor]] = []

    def rows(self, table: Tensor, *wanted: Ints) -> list[Tensor]:
        """Look up arrays of row numbers. Call it once per table and step."""
        distinct, positions = np.unique(np.concatenate(wanted, axis=None), return_inverse=True)
        numbers = indices(distinct)
        block = table.detach().index_select(0, numbers).requires_grad_()
        self._used.append((table, numbers, block))
        parts = indices(positions).split([part.size for part in wanted])
        shapes = [(*part.shape, table.shape[1]) for part in wanted]
        return [block.index_select(0, p).view(s) for p, s in zip(parts, shapes, strict=True)]

    def descend(self, loss: Tensor) -> None:
        gradients = torch.autograd.grad(checked(loss), [block for *_, block in self._used])
        self._steps += 1
        rate = self._lr * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for (table, numbers, _), gradient in zip(self._used, gradients, strict=True):
            means, squares = self._moments[table]
            mean = means.index_select(0, numbers).lerp_(gradient, 0.1)
            square = squares.index_select(0, numbers).lerp_(gradient.square(), 0.001)
            means.index_copy_(0, numbers, mean)
            squares.index_copy_(0, numbers, square)
            table.data.index_add_(0, numbers, mean.div_(square.sqrt_().add_(1e-8)).mul_(-rate))
        self._used.clear()
