"""InFoRM in the model: add the bias to the objective of PageRank, spectral clustering or LINE."""

from typing import Literal, Self

from pydantic import Field, model_validator

from evengraph.methods.declaration import Base, Method, Situation, Span, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.inform import CITATION, SURVEYED, TASKS, line_declines, node_similarity
from evengraph.methods.parts.params import (
    DAMPING,
    MODES,
    Damping,
    LineParams,
    Similarity,
    Tolerance,
)
from evengraph.methods.view import View
from evengraph.metrics.similarity import laplacian, normalised


class Params(LineParams):
    dim: int | None = Field(  # type: ignore[assignment]
        None, ge=1, le=4096, description="By default 10 for clusters and 128 for LINE."
    )
    alpha: float = Field(0.5, ge=0, description="Weight of the bias; 0 is the plain model.")
    similarity: Similarity = "jaccard"
    damping: Damping = DAMPING
    penalty: Literal["laplacian", "normalised"] = Field(
        "laplacian",
        description="For ranks: the bias's own Laplacian, or I − S, as the authors' code.",
    )
    tolerance: Tolerance = None

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.tolerance and self.penalty == "laplacian":
            raise ValueError(
                "tolerance needs `penalty: normalised`; the other is not an iteration."
            )
        return self


def fit(view: View, params: Params, seed: int) -> Fitted:
    """The task chooses the model: PageRank to rank, eigenvectors to cluster, and otherwise LINE."""
    adjacency = view.graph.adjacency
    pulls = params.alpha * node_similarity(view.graph, view.task, params.similarity)
    if view.task == "rank":
        from evengraph.methods.parts.ranks import pagerank

        steps = adjacency if view.normalised else normalised(adjacency)
        if params.penalty == "laplacian":
            return Fitted(pagerank(steps, params.damping, laplacian(pulls))[:, None])
        # With I − S this is plain PageRank on a mixture of W and S.
        weight = params.damping + params.alpha
        mixed, damping = (params.damping * steps + pulls) / weight, weight / (1 + params.alpha)
        return Fitted(pagerank(mixed, damping, tolerance=params.tolerance)[:, None])
    if view.task == "cluster":
        from evengraph.methods.parts.spectral_clustering import spectral_vectors

        # L_A + αL_S is the Laplacian of A + αS.
        return Fitted(spectral_vectors(adjacency + pulls, params.dim or MODES))
    from evengraph.methods.parts.line_training import train_line

    settings = params.model_copy(update={"dim": params.dim or LineParams().dim})
    on_edges = pulls[adjacency.tocoo().coords]
    print(f"{(on_edges > 0).mean():.1%} of the edges join similar nodes.")
    return Fitted(train_line(view.graph, settings, seed, on_edges))


def declines(situation: Situation, params: Params) -> str | None:
    if params.penalty != "laplacian" and situation.task != "rank":
        return "takes `penalty` and `tolerance` in the rank task only"
    return line_declines(situation, params)


INFORM_MODEL = Method(
    id="inform-model",
    title="InFoRM, in the model",
    kind="fair",
    citation=CITATION,
    params=Params,
    fit=fit,
    supports=Supports(tasks=TASKS, bipartite=True, weights=True),
    surveyed=SURVEYED,
    strength="alpha",
    strength_span=Span(0.05, 5, log=True),
    base=Base(params={"alpha": 0}, idle=("similarity",)),
    declines=declines,
)
