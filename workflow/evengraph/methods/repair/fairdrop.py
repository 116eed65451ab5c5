"""FairDrop: edges inside a group are dropped more often than edges between groups."""

from dataclasses import replace

import numpy as np
from pydantic import Field

from evengraph.methods.declaration import (
    EMBEDDING_TASKS,
    Method,
    Protects,
    Span,
    Supports,
    Surveyed,
)
from evengraph.methods.suitability import needs_both_sides
from evengraph.methods.view import View
from evengraph.settings import Settings


class Params(Settings):
    delta: float = Field(
        0.3,
        ge=0,
        le=0.5,
        description="Edges between groups survive with chance ½ + delta, the others ½ − delta.",
    )


def fit(view: View, params: Params, seed: int) -> View:
    """Set the chances only. The embedder draws a new mask for each epoch or round of walks."""
    groups, edges = view.groups, view.graph.edges
    first, second = groups.codes[edges].T
    survival = np.where(first == second, 0.5 - params.delta, 0.5 + params.delta)
    return replace(view, survival=np.where(groups.known[edges].all(axis=1), survival, 1.0))


FAIRDROP = Method(
    id="fairdrop",
    title="FairDrop",
    kind="repair",
    citation="Spinelli, Scardapane, Hussain and Uncini, IEEE Transactions on AI 2021",
    params=Params,
    fit=fit,
    supports=Supports(
        tasks=(*EMBEDDING_TASKS, "rank"), directed=True, bipartite=True, weights=True
    ),
    protects=Protects(many_groups=True, several=True, missing="Their edges are always kept."),
    surveyed=Surveyed("FairDrop", "Biased edge dropout", ("group",)),
    strength="delta",
    strength_span=Span(0.1, 0.5),
    declines=needs_both_sides,
)
