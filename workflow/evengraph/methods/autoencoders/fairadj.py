"""FairAdj: a VGAE that also learns its edge weights, so as to score intra and inter pairs alike."""

from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import Field
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.methods.declaration import (
    Base,
    Method,
    Protects,
    Situation,
    Span,
    Supports,
    Surveyed,
)
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.gnn_declaration import nothing_to_scale
from evengraph.methods.parts.params import AutoencoderParams
from evengraph.methods.view import View

if TYPE_CHECKING:
    from torch import Tensor

ALL_PAIRS_NODES = 5_000


class Params(AutoencoderParams):
    rounds: int = Field(4, ge=1, description="Turns of training and then reweighting.")
    fair_steps: int = Field(20, ge=0, description="T₂: reweighting steps in each round.")
    eta: float = Field(0.2, gt=0, description="Their step size.")
    support: Literal["edges", "all"] = Field(
        "edges", description="The pairs that may get weight: the paper's, or its code's."
    )


def fairness_loss(vectors: "Tensor", codes: "Tensor") -> "Tensor":
    """The squared gap between the mean dot products of all intra pairs and of all inter pairs."""
    sizes = codes.bincount().to(vectors.dtype)
    sums = vectors.new_zeros(len(sizes), vectors.shape[1]).index_add(0, codes, vectors)
    intra, intra_pairs = sums.square().sum(), sizes.square().sum()
    inter = sums.sum(dim=0).square().sum() - intra
    return (intra / intra_pairs - inter / (len(codes) ** 2 - intra_pairs)).square()


def onto_simplex(values: Floats, rows: Ints) -> Floats:
    """Project each row's entries onto the simplex. `rows` is sorted, and skips no row."""
    active = np.ones(len(values), dtype=bool)
    # Michelot's algorithm: shift the active entries to sum to 1, and retire those that go below 0.
    while True:
        shift = (1 - np.bincount(rows, values * active)) / np.bincount(rows, active)
        shifted = (values + shift[rows]) * active
        if (shifted >= 0).all():
            return shifted
        active &= shifted > 0


def onto_whole_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Project each row with its zeros. One that sums to less than 1 gives weight to every node."""
    short = matrix.maximum(0).sum(axis=1) < 1
    ones = sparse.csr_array(short[:, None]) @ sparse.csr_array(np.ones((1, matrix.shape[1])))
    # Adding one number to a whole row leaves its projection as it is.
    filled = (matrix + ones).tocoo()
    filled.data = onto_simplex(filled.data, filled.row)
    filled.eliminate_zeros()
    return filled.tocsr()


def train(view: View, params: Params, seed: int) -> tuple[Fitted, Floats]:
    """Also return the learnt values of the entries: by default, those of A + I."""
    import torch

    from evengraph.methods.parts import training
    from evengraph.methods.parts.autoencoder import Autoencoder
    from evengraph.methods.parts.products import SparseMatrix
    from evengraph.methods.parts.propagation import Propagation

    with training.session(params, seed):
        model, graph = Autoencoder(view, params, seed, variational=True), Propagation.of(view.graph)
        known = training.indices(np.flatnonzero(view.groups.known))
        codes = training.indices(view.groups.codes)[known]
        matrix, values = graph.looped, graph.stochastic
        for epochs in np.array_split(np.arange(params.epochs), params.rounds):
            for _ in epochs:
                model.step(view.graph, matrix, values)
            for _ in range(params.fair_steps):
                vectors = model.sample(model.encode(matrix, values.requires_grad_()))
                loss = training.checked(fairness_loss(vectors[known], codes))
                stepped = values - params.eta * torch.autograd.grad(loss, values)[0]
                moved = training.array(stepped).astype(float)
                rows, columns = matrix.rows.cpu().numpy(), matrix.columns.cpu().numpy()
                if params.support == "edges":
                    values = training.floats(onto_simplex(moved, rows))
                else:
                    entries = sparse.csr_array((moved, (rows, columns)), shape=matrix.shape)
                    matrix = SparseMatrix(onto_whole_rows(entries))
                    values = matrix.values
        return model.fitted(matrix, values), training.array(values)


def fit(view: View, params: Params, seed: int) -> Fitted:
    return train(view, params, seed)[0]


def declines(situation: Situation, params: Params) -> str | None:
    if params.support == "all" and situation.traits.nodes > ALL_PAIRS_NODES:
        return f"with `support: all` is limited to {ALL_PAIRS_NODES:,} nodes"
    return nothing_to_scale(situation, params)


FAIRADJ = Method(
    id="fairadj",
    title="FairAdj",
    kind="fair",
    citation="Li, Wang, Zhao, Hong and Liu, ICLR 2021",
    params=Params,
    fit=fit,
    declines=declines,
    supports=Supports(directed=True, weights=True, features="optional"),
    protects=Protects(
        many_groups=True, several=True, missing="Their pairs are left out of the gap."
    ),
    surveyed=Surveyed("FairAdj", "GNN, learnt edge weights", ("group",)),
    strength="fair_steps",
    strength_span=Span(5, 80, log=True),
    base=Base(params={"fair_steps": 0}, idle=("eta", "support")),
)
