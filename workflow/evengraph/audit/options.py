"""What can be set in an audit, besides its inputs."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from evengraph.datasets.custom.spec import Names
from evengraph.metrics.scored_embedding import HOPS, LIST_LENGTHS, MOST_LISTS
from evengraph.settings import Settings

_Ascending = AfterValidator(lambda values: tuple(sorted(set(values))))


class AuditOptions(Settings):
    score: Literal["dot", "cosine", "distance"] = "dot"
    hops: Annotated[tuple[Annotated[int, Field(ge=1, le=10)], ...], _Ascending] = HOPS
    list_lengths: Annotated[tuple[Annotated[int, Field(ge=1, le=200)], ...], _Ascending] = (
        LIST_LENGTHS
    )
    top_k: int = Field(10, ge=1, le=200)
    """The length at which lists are summarised."""
    most_lists: int = Field(MOST_LISTS, ge=100)
    threshold: float | None = None
    seed: int = Field(0, ge=0)
    resamples: int = Field(500, ge=0, le=10_000)
    permutations: int = Field(19, ge=0, le=9_999)

    # These keys of a custom dataset apply to the audited tables too.
    source: str | None = None
    target: str | None = None
    positive: str | None = None
    missing: Names = ()
    decimal: Literal[".", ","] | None = None

    @property
    def scored_lengths(self) -> tuple[int, ...]:
        """Empty if no lists are to be made."""
        return tuple(sorted({*self.list_lengths, self.top_k})) if self.list_lengths else ()
