"""SDNE: an autoencoder of adjacency rows that also keeps neighbours close."""

from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field
from scipy import sparse

from evengraph.arrays import Ints
from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import Dimension, Epochs, Hidden, Rate, TorchParams
from evengraph.methods.view import View
from evengraph.randomness import stream

if TYPE_CHECKING:
    from torch import Tensor

L1, L2 = 1e-5, 1e-4


class Params(TorchParams):
    dim: Dimension = 64
    hidden: Hidden = 256
    alpha: float = Field(0.1, ge=0, description="Weight of the distance between neighbours.")
    beta: float = Field(10.0, ge=1, description="Weight of an error on an edge.")
    epochs: Epochs = 200
    batches: int = Field(4, ge=1, description="Steps in an epoch.")
    columns: int = Field(512, ge=1, description="Sampled columns that stand for a row's zeros.")
    lr: Rate = 1e-3


def reconstruction_loss(
    rows: sparse.csr_array,
    hidden: "Tensor",
    weight: "Tensor",
    bias: "Tensor",
    columns: Ints,
    beta: float,
) -> "Tensor":
    """Σ ((x̂ − x) ⊙ b)² for x̂ = ReLU(hidden · weightᵀ + bias): exact on edges, sampled elsewhere."""
    from evengraph.methods.parts.products import pair_dots
    from evengraph.methods.parts.training import floats, indices

    entries, sampled = np.column_stack(rows.nonzero()), indices(columns)
    on_edges = (pair_dots(hidden, entries, weight) + bias[indices(entries[:, 1])]).relu()
    elsewhere = (hidden @ weight[sampled].T + bias[sampled]).relu() * floats(
        rows[:, columns].toarray() == 0
    )
    on_zeros = elsewhere.square().sum() * rows.shape[1] / len(columns)
    return (beta * (on_edges - floats(rows.data))).square().sum() + on_zeros


def fit(view: View, params: Params, seed: int) -> Fitted:
    import torch

    from evengraph.methods.parts import training
    from evengraph.methods.parts.products import SparseMatrix, pair_distances

    adjacency, n, rng = view.graph.adjacency, view.graph.n_nodes, stream(seed, "batches")
    with training.session(params, seed):
        shapes = (n, params.hidden), (params.hidden, params.dim), (params.dim, params.hidden)
        weights = [training.glorot(*shape) for shape in shapes]
        biases = [torch.zeros(width, requires_grad=True) for _, width in shapes]
        output, output_bias = training.glorot(n, params.hidden), torch.zeros(n, requires_grad=True)
        optimiser = training.adam([*weights, *biases, output, output_bias], params.lr)
        matrix = SparseMatrix(adjacency)

        def encode() -> "Tensor":
            return ((matrix.times(weights[0]) + biases[0]).relu() @ weights[1] + biases[1]).relu()

        for _ in range(params.epochs):
            for nodes in np.array_split(rng.permutation(n), min(params.batches, n)):
                vectors, rows = encode(), adjacency[nodes]
                hidden = (vectors[training.indices(nodes)] @ weights[2] + biases[2]).relu()
                columns = rng.choice(n, min(params.columns, n), replace=False)
                loss = reconstruction_loss(rows, hidden, output, output_bias, columns, params.beta)
                # Neighbours outside the batch are encoded too. Left out, they would count as 0.
                starts, ends = rows.nonzero()
                apart = pair_distances(vectors, np.column_stack([nodes[starts], ends]))
                loss = (loss + params.alpha * apart @ training.floats(rows.data)) / len(nodes)
                size = sum(L1 * w.abs().sum() + L2 * w.square().sum() for w in weights)
                training.descend(loss + size, optimiser)
        return Fitted(training.array(encode()))


SDNE = Method(
    id="sdne",
    title="SDNE",
    kind="plain",
    citation="Wang, Cui and Zhu, KDD 2016",
    params=Params,
    fit=fit,
    supports=Supports(directed=True, bipartite=True, weights=True),
)
