"""Our two-layer networks in PyTorch Geometric, with the same sizes, losses and epochs."""

import copy
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from worker import timed

WIDTH, HEADS, DROPOUT, RATE, DECAY = 16, 8, 0.5, 0.01, 5e-4


class Classifier(nn.Module):
    def __init__(self, kind: str, inputs: int, classes: int) -> None:
        from torch_geometric.nn import GATConv, GCNConv, SAGEConv

        super().__init__()
        self.kind, self.head = kind, nn.Linear(WIDTH, classes)
        if kind == "gat":
            self.first = GATConv(inputs, WIDTH, HEADS, dropout=DROPOUT)
            self.second = GATConv(WIDTH * HEADS, WIDTH, dropout=DROPOUT)
        elif kind == "sage":
            self.first, self.second = (SAGEConv(n, WIDTH, normalize=True) for n in (inputs, WIDTH))
        else:
            self.first, self.second = (GCNConv(n, WIDTH, cached=True) for n in (inputs, WIDTH))

    def forward(self, x: Tensor, graph: Tensor) -> Tensor:
        if self.kind == "gat":
            x = functional.elu(self.first(functional.dropout(x, DROPOUT, self.training), graph))
        else:
            x = self.first(x, graph).relu()
        return self.head(self.second(functional.dropout(x, DROPOUT, self.training), graph))


class VariationalEncoder(nn.Module):
    def __init__(self, inputs: int) -> None:
        from torch_geometric.nn import GCNConv

        super().__init__()
        self.first = GCNConv(inputs, 2 * WIDTH, cached=True, bias=False)
        self.second = GCNConv(2 * WIDTH, 2 * WIDTH, cached=True, bias=False)

    def forward(self, x: Tensor, graph: Tensor) -> tuple[Tensor, ...]:
        return self.second(self.first(x, graph).relu(), graph).chunk(2, dim=1)


def classify(kind: str, data: dict[str, Any], epochs: int, seed: int) -> np.ndarray:
    """Each epoch is checked on the labels set aside, and the best is kept."""
    x, arcs, y, fitted, aside = (torch.as_tensor(values) for values in data.values())
    torch.manual_seed(seed)
    model, lowest = Classifier(kind, x.shape[1], int(y.max()) + 1), np.inf
    optimiser = torch.optim.Adam(model.parameters(), RATE, weight_decay=DECAY, fused=True)
    with timed():
        graph = arcs if kind == "gat" else _sparse(arcs, len(x))
        for _ in range(epochs):
            optimiser.zero_grad()
            functional.cross_entropy(model.train()(x, graph)[fitted], y[fitted]).backward()
            optimiser.step()
            with torch.no_grad():
                loss = functional.cross_entropy(model.eval()(x, graph)[aside], y[aside])
            if loss < lowest:
                lowest, best = loss, copy.deepcopy(model.state_dict())
        model.load_state_dict(best)
        return model.eval()(x, graph).softmax(dim=1).detach().numpy()


def autoencode(data: dict[str, Any], epochs: int, seed: int) -> np.ndarray:
    from torch_geometric.nn import VGAE

    x, arcs = (torch.as_tensor(values) for values in data.values())
    torch.manual_seed(seed)
    model = VGAE(VariationalEncoder(x.shape[1]))
    optimiser = torch.optim.Adam(model.parameters(), RATE, fused=True)
    with timed():
        graph = _sparse(arcs, len(x))
        for _ in range(epochs):
            optimiser.zero_grad()
            # Plain random pairs: its own sampler would take most of the time.
            loss = model.recon_loss(model.encode(x, graph), arcs, torch.randint_like(arcs, len(x)))
            (loss + model.kl_loss() / len(x)).backward()
            optimiser.step()
        return model.eval().encode(x, graph).detach().numpy()


def _sparse(arcs: Tensor, n_nodes: int) -> Tensor:
    """The form that its documentation recommends for speed."""
    from torch_geometric.utils import to_torch_csr_tensor

    return to_torch_csr_tensor(arcs, size=n_nodes)
