"""Adam for large tables, at a cost per step that depends only on the rows used."""

import numpy as np
import torch
from torch import Tensor

from evengraph.arrays import Ints
from evengraph.methods.parts.row_kernels import adam_step
from evengraph.methods.parts.training import array, checked, indices


class RowAdam:
    """torch.optim.SparseAdam, with a compiled step for CPUs, where that one is slow."""

    def __init__(self, tables: list[Tensor], lr: float) -> None:
        self._lr, self._steps = lr, 0
        self._on_gpu = torch.optim.SparseAdam(tables, lr) if tables[0].is_cuda else None
        self._moments = {t: np.zeros((len(t), 2, t.shape[1]), np.float32) for t in tables}
        self._used: list[tuple[Tensor, Ints, Tensor]] = []

    def rows(self, table: Tensor, *wanted: Ints) -> list[Tensor]:
        """Look up arrays of row numbers. Call it once per table and step."""
        numbers = np.concatenate(wanted, axis=None, dtype=np.int64)
        block = table.detach().index_select(0, indices(numbers)).requires_grad_()
        self._used.append((table, numbers, block))
        parts = block.split([part.size for part in wanted]) if len(wanted) > 1 else [block]
        return [part.view(*w.shape, table.shape[1]) for part, w in zip(parts, wanted, strict=True)]

    def descend(self, loss: Tensor) -> None:
        gradients = torch.autograd.grad(checked(loss), [block for *_, block in self._used])
        self._steps += 1
        rate = self._lr * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for (table, numbers, _), gradient in zip(self._used, gradients, strict=True):
            if self._on_gpu:
                table.grad = torch.sparse_coo_tensor(indices(numbers[None]), gradient, table.shape)
            else:
                adam_step(array(table), self._moments[table], numbers, array(gradient), rate)
        if self._on_gpu:
            self._on_gpu.step()
        self._used.clear()
