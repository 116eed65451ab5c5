"""What every PyTorch method needs around its model."""

import copy
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from evengraph.arrays import Floats
from evengraph.errors import FitError
from evengraph.methods.parts.params import TorchParams
from evengraph.randomness import library_seed

# Large tensors get huge pages. Without them, page faults are half of SDNE's time on a large graph.
os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")


@contextmanager
def session(params: TorchParams, seed: int) -> Iterator[None]:
    """Inside, new tensors are made on the chosen device, and PyTorch's generator is seeded."""
    on_gpu = params.device == "cuda"
    if on_gpu and not torch.cuda.is_available():
        raise FitError("device is cuda, but PyTorch finds no GPU. Use `device: cpu`.")
    print(f"Training on {torch.cuda.get_device_name() if on_gpu else 'the CPU'}.")
    with torch.device("cuda") if on_gpu else nullcontext(), own_stream(seed, "model"):
        yield


@contextmanager
def own_stream(seed: int, purpose: str) -> Iterator[None]:
    """Draws inside leave those outside as they would have been."""
    on_gpu = torch.get_default_device().type == "cuda"
    with torch.random.fork_rng(devices=[torch.cuda.current_device()] if on_gpu else []):
        torch.manual_seed(library_seed(seed, purpose))
        yield


def floats(values: Any) -> Tensor:
    return torch.as_tensor(np.ascontiguousarray(values), dtype=torch.float32)


def indices(values: Any) -> Tensor:
    return torch.as_tensor(np.ascontiguousarray(values), dtype=torch.int64)


def array(tensor: Tensor) -> Floats:
    return tensor.detach().cpu().numpy()


def glorot(rows: int, columns: int) -> nn.Parameter:
    return nn.Parameter(nn.init.xavier_uniform_(torch.empty(rows, columns)))


def adam(parameters: Iterable[Tensor], lr: float, **options: Any) -> torch.optim.Adam:
    return torch.optim.Adam(parameters, lr, fused=True, **options)


def checked(values: Tensor) -> Tensor:
    if not torch.isfinite(values).all():
        raise FitError("Training diverged: the loss is not finite. Try a lower learning rate.")
    return values


def descend(loss: Tensor, optimiser: torch.optim.Optimizer) -> None:
    """Take one step on the loss, for the optimiser's own parameters only."""
    optimiser.zero_grad()
    checked(loss).backward(inputs=[p for group in optimiser.param_groups for p in group["params"]])
    optimiser.step()


@contextmanager
def evaluating(model: nn.Module) -> Iterator[None]:
    model.eval()
    try:
        with torch.no_grad():
            yield
    finally:
        model.train()


class Best:
    """Remember the model as it was at its highest score."""

    def __init__(self, model: nn.Module) -> None:
        self._model, self._score = model, -np.inf
        self._state = copy.deepcopy(model.state_dict())
        self.offers_since = 0

    def offer(self, score: float) -> None:
        self.offers_since += 1
        if score > self._score:
            self._score, self.offers_since = score, 0
            self._state = copy.deepcopy(self._model.state_dict())

    def restore(self) -> None:
        self._model.load_state_dict(self._state)


def link_loss(edge_logits: Tensor, non_edge_logits: Tensor, weights: Tensor | float = 1) -> Tensor:
    """Cross-entropy in which the edges, however few, count as much as the non-edges."""
    softplus = nn.functional.softplus
    on_edges = (weights * softplus(-edge_logits)).sum() / max(len(edge_logits), 1)
    return (on_edges + softplus(non_edge_logits).sum() / max(len(non_edge_logits), 1)) / 2
