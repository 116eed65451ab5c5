"""Graph networks that turn inputs into one vector per node."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from evengraph.methods.parts.inputs import Inputs, drop
from evengraph.methods.parts.products import SparseMatrix
from evengraph.methods.parts.propagation import Propagation
from evengraph.methods.parts.training import glorot


class Encoder(nn.Module):
    """Called with a Propagation and Inputs. It multiplies the inputs by one weight, once."""

    def __init__(self, dropout: float = 0) -> None:
        super().__init__()
        self._dropout = dropout

    @property
    def dropout(self) -> float:
        return self._dropout if self.training else 0


class Table(Encoder):
    def __init__(self, n_nodes: int, dim: int) -> None:
        super().__init__()
        self.vectors = nn.Parameter(0.1 * torch.randn(n_nodes, dim))

    def forward(self, graph: Propagation, inputs: Inputs) -> Tensor:
        return self.vectors


class Gcn(Encoder):
    def __init__(self, width: int, hidden: int, dim: int, dropout: float) -> None:
        super().__init__(dropout)
        self.first, self.second = glorot(width, hidden), glorot(hidden, dim)
        self.first_bias, self.second_bias = _bias(hidden), _bias(dim)

    def forward(self, graph: Propagation, inputs: Inputs) -> Tensor:
        hidden = (graph.convolve(inputs.times(self.first)) + self.first_bias).relu()
        return graph.convolve(drop(hidden, self.dropout) @ self.second) + self.second_bias


class Sage(Encoder):
    """Each weight's left half is for the node itself, and its right half for its neighbours."""

    def __init__(self, width: int, hidden: int, dim: int, dropout: float) -> None:
        super().__init__(dropout)
        self.first, self.second = glorot(width, 2 * hidden), glorot(hidden, 2 * dim)
        self.first_bias, self.second_bias = _bias(hidden), _bias(dim)

    def forward(self, graph: Propagation, inputs: Inputs) -> Tensor:
        hidden = sage_layer(graph, inputs.times(self.first), self.first_bias).relu()
        return sage_layer(graph, drop(hidden, self.dropout) @ self.second, self.second_bias)


def sage_layer(graph: Propagation, projected: Tensor, bias: Tensor) -> Tensor:
    own, heard = projected.chunk(2, dim=1)
    return functional.normalize(own + graph.neighbour_mean(heard) + bias)


class Gat(Encoder):
    def __init__(self, width: int, hidden: int, dim: int, dropout: float, heads: int) -> None:
        super().__init__(dropout)
        self.first, self.second = glorot(width, heads * hidden), glorot(heads * hidden, dim)
        self.first_attention, self.second_attention = Attention(heads, hidden), Attention(1, dim)

    def forward(self, graph: Propagation, inputs: Inputs) -> Tensor:
        projected = inputs.times(self.first, self.dropout)
        hidden = functional.elu(self.first_attention(graph.looped, projected, self.dropout))
        projected = drop(hidden, self.dropout) @ self.second
        return self.second_attention(graph.looped, projected, self.dropout)


class Attention(nn.Module):
    def __init__(self, heads: int, width: int) -> None:
        super().__init__()
        self.own, self.other, self.bias = (
            glorot(heads, width),
            glorot(heads, width),
            _bias(heads * width),
        )

    def forward(self, edges: SparseMatrix, projected: Tensor, dropout: float) -> Tensor:
        by_head = projected.unflatten(1, self.own.shape)
        own, other = (by_head * self.own).sum(dim=2), (by_head * self.other).sum(dim=2)
        scores = own.index_select(0, edges.rows) + other.index_select(0, edges.columns)
        scores = functional.leaky_relu(scores, 0.2)
        rows = edges.rows[:, None].expand_as(scores)
        highest = torch.full_like(own, -torch.inf).scatter_reduce(0, rows, scores.detach(), "amax")
        weights = (scores - highest.index_select(0, edges.rows)).exp()
        weights = drop(weights / edges.row_sums(weights).index_select(0, edges.rows), dropout)
        heads = zip(by_head.unbind(1), weights.unbind(1), strict=True)
        return (
            torch.cat([edges.times(values, weight) for values, weight in heads], dim=1) + self.bias
        )


class Sgc(Encoder):
    def __init__(self, width: int, dim: int, hops: int) -> None:
        super().__init__()
        self.weight, self.bias, self.hops = glorot(width, dim), _bias(dim), hops

    def forward(self, graph: Propagation, inputs: Inputs) -> Tensor:
        vectors = inputs.times(self.weight)
        for _ in range(self.hops):
            vectors = graph.convolve(vectors)
        return vectors + self.bias


class Appnp(Encoder):
    def __init__(
        self, width: int, hidden: int, dim: int, dropout: float, hops: int, teleport: float
    ) -> None:
        super().__init__(dropout)
        self.first, self.first_bias = glorot(width, hidden), _bias(hidden)
        self.second, self.hops, self.teleport = nn.Linear(hidden, dim), hops, teleport

    def forward(self, graph: Propagation, inputs: Inputs) -> Tensor:
        hidden = (inputs.times(self.first, self.dropout) + self.first_bias).relu()
        return self.spread(graph, self.second(drop(hidden, self.dropout)))

    def spread(self, graph: Propagation, start: Tensor) -> Tensor:
        vectors = start
        for _ in range(self.hops):
            heard = graph.looped.times(vectors, drop(graph.symmetric, self.dropout))
            vectors = torch.lerp(heard, start, self.teleport)
        return vectors


def _bias(width: int) -> nn.Parameter:
    return nn.Parameter(torch.zeros(width))
