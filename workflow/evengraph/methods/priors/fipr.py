"""FIPR: add to a model's loss its KL divergence from the nearest model that is fair."""

from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import Field

from evengraph.arrays import Floats, Ints
from evengraph.errors import FitError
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
from evengraph.methods.parts.params import TorchParams
from evengraph.methods.view import View
from evengraph.traits import side_of

if TYPE_CHECKING:
    from torch import Tensor

AUTHORS = {"dot": (128, 100, 0.01), "cne": (8, 200, 0.1), "gae": (16, 100, 0.01)}
"""Each model's dimensions, epochs and learning rate."""
NEWTON_STEPS = 200
LARGEST_LOGIT = 700
"""Keeps the odds within double precision."""


class Params(TorchParams):
    model: Literal["dot", "cne", "gae"] = Field("dot", description="The edge model.")
    criterion: Literal["parity", "opportunity"] = Field(
        "parity", description="Equalise the pair types over all pairs, or over edges."
    )
    gamma: float = Field(100.0, ge=0, description="Weight of the divergence; 0 is the base model.")
    dim: int | None = Field(None, ge=1, le=4096, description="By model: 128, 8, 16.")
    epochs: int | None = Field(None, ge=1, description="By model: 100, 200, 100.")
    lr: float | None = Field(None, gt=0, description="By model: 0.01, 0.1, 0.01.")
    spread: float = Field(16.0, ge=1, description="σ₂ of the `cne` model.")
    partners: int = Field(100, ge=1, description="Random partners per node and epoch.")


def fair_shifts(logits: Floats, cells: Ints, start: Floats) -> Floats:
    """For each cell, the λ that moves its mean of σ(logit + λ) to the mean of σ(logit) overall."""
    from scipy.special import expit

    from evengraph.methods.parts.row_kernels import chances_by_cell

    size, shifts = len(start), start.copy()
    wanted = expit(logits).mean() * np.bincount(cells, minlength=size)
    against = np.exp(-logits.clip(-LARGEST_LOGIT, LARGEST_LOGIT))
    low, high = np.full(size, -np.inf), np.full(size, np.inf)
    for _ in range(NEWTON_STEPS):
        total, slope = chances_by_cell(against, cells, np.exp(-shifts))
        excess = total - wanted
        open_cells = np.abs(excess) > 1e-6 * wanted
        if not open_cells.any():
            return shifts
        low, high = np.where(excess < 0, shifts, low), np.where(excess > 0, shifts, high)
        newton = shifts - (excess / np.maximum(slope, 1e-12)).clip(-4, 4)
        # Newton's steps can jump back and forth over the root; halving the bracket can't.
        overshot = open_cells & ((newton <= low) | (newton >= high))
        newton[overshot] = (low[overshot] + high[overshot]) / 2
        shifts = np.where(open_cells, newton, shifts)
    raise FitError("FIPR found no fair projection of the model.")


def divergence(logits: "Tensor", shifts: "Tensor") -> "Tensor":
    """Mean KL(q ‖ h) for h = σ(logits), with the projection q = σ(logits + shifts) held fixed."""
    from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

    projected = (logits + shifts).detach()
    return cross_entropy(logits, projected.sigmoid()) - cross_entropy(
        projected, projected.sigmoid()
    )


def pair_cells(view: View) -> Ints:
    """The cell of each pair of strata, or −1 where a value is unknown."""
    groups = view.groups
    first, second = np.indices((len(groups.names) + 1,) * 2)
    side = side_of(view.graph, groups)
    if side != "all":
        first = second = first if side == "users" else second
    elif not view.graph.directed:
        first, second = np.minimum(first, second), np.maximum(first, second)
    known = np.maximum(first, second) < len(groups.names)
    return np.where(known, first * len(groups.names) + second, -1)


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts import edge_models, training

    strata, cell_of = view.groups.strata, pair_cells(view)
    shifts = np.zeros(cell_of.max() + 1)

    def penalty(logits: "Tensor", pairs: Ints, n_edges: int) -> "Tensor":
        pairs = pairs[:n_edges] if params.criterion == "opportunity" else pairs
        cells = cell_of[strata[pairs[:, 0]], strata[pairs[:, 1]]]
        # CNE gives an isolated node no edge at all, and no shift could change that.
        used = np.flatnonzero((cells >= 0) & linkable[pairs[:, 0]] & linkable[pairs[:, 1]])
        if len(used) == 0:
            raise FitError("No training pair has the attribute at both ends.")
        logits, cells = (
            training.checked(logits.index_select(0, training.indices(used))),
            cells[used],
        )
        shifts[:] = fair_shifts(training.array(logits).astype(float), cells, shifts)
        return params.gamma * divergence(logits, training.floats(shifts[cells]))

    linkable = (view.graph.degrees > 0) | (params.model != "cne")
    dim, epochs, lr = AUTHORS[params.model]
    with training.session(params, seed):
        model = {
            "dot": lambda d: edge_models.DotProduct(view.graph, d),
            "cne": lambda d: edge_models.Conditional(view.graph, d, params.spread),
            "gae": lambda d: edge_models.FeaturelessGae(view, d),
        }[params.model](params.dim or dim)
        return edge_models.train_edge_model(
            model,
            view.graph,
            seed,
            epochs=params.epochs or epochs,
            lr=params.lr or lr,
            partners=params.partners,
            penalty=penalty if params.gamma else None,
        )


def declines(situation: Situation, params: Params) -> str | None:
    directed_cne = params.model == "cne" and situation.traits.directed
    return "over cne needs an undirected graph: use the model dot or gae" if directed_cne else None


FIPR = Method(
    id="fipr",
    title="FIPR",
    kind="fair",
    citation="Buyl and De Bie, ECML-PKDD 2021",
    params=Params,
    fit=fit,
    supports=Supports(directed=True, bipartite=True),
    protects=Protects(many_groups=True, several=True, missing="Their pairs are not constrained."),
    surveyed=Surveyed("FIPR", "I-projection regulariser", ("group",)),
    strength="gamma",
    strength_span=Span(0.1, 1000, log=True),
    base=Base(params={"gamma": 0}, idle=("criterion",)),
    declines=declines,
)
