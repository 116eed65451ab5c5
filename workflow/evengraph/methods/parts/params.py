"""Parameters that many methods share."""

from typing import Annotated, Literal

from pydantic import Field

from evengraph.settings import Settings

Dimension = Annotated[int, Field(ge=1, le=4096, description="Length of each node's vector.")]


class NoParams(Settings):
    pass


class WalkParams(Settings):
    """All walk methods get the same budget by default, so that only their walks differ."""

    dim: Dimension = 128
    walks_per_node: int = Field(10, ge=1, le=10_000, description="Rounds of walks.")
    # gensim cuts sentences off at 10,000 tokens.
    walk_length: int = Field(80, ge=2, le=10_000, description="Nodes in a walk.")
    window: int = Field(10, ge=1, le=10_000, description="Largest context radius.")
    negatives: int = Field(5, ge=1, le=1_000, description="Negative samples per context.")
    epochs: int = Field(1, ge=1, description="Passes over the walks.")
    trainer: Literal["gensim"] = Field("gensim", description="The skip-gram implementation.")
