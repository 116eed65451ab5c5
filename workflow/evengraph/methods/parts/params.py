"""Parameters that many methods share."""

from typing import Annotated, Literal

from pydantic import Field

from evengraph.settings import Settings

MODES = 10
"""The eigenvectors that spectral clustering uses by default."""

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
    trainer: Literal["numba", "gensim"] = Field(
        "numba", description="The skip-gram implementation; `gensim` is the slower reference."
    )


Epochs = Annotated[int, Field(ge=1, description="Passes over the training data.")]
Rate = Annotated[float, Field(gt=0, description="The optimiser's learning rate.")]
Hidden = Annotated[int, Field(ge=1, le=4096, description="Width of the hidden layer.")]
Dropout = Annotated[float, Field(ge=0, lt=1, description="Chance to drop a unit in training.")]
Decay = Annotated[float, Field(ge=0, description="Weight decay.")]
Balanced = Annotated[bool, Field(description="Give every class the same weight in the loss.")]
UseFeatures = Annotated[
    bool, Field(description="Use the features, if any. Otherwise each node learns its own input.")
]
Scaling = Annotated[
    Literal["numeric", "all", "rows", "none"],
    Field(description="Standardise the numeric or all features, or make each row sum to 1."),
]


class TorchParams(Settings):
    device: Literal["cpu", "cuda"] = Field("cpu", description="Where to train.")


class GnnParams(TorchParams):
    dim: Dimension = 16
    epochs: Epochs = 200
    lr: Rate = 0.01
    weight_decay: float = Field(5e-4, ge=0, description="Weight decay, except in the link task.")
    balanced: Balanced = False
    head: bool = Field(
        True, description="Classify by a linear layer on the vectors; if not, they are the logits."
    )
    redraw_every: int = Field(10, ge=1, description="Epochs between masks, after `fairdrop`.")
    features: UseFeatures = True
    scaling: Scaling = "numeric"
    use_attribute: bool = Field(
        False, description="Add the protected attribute to the features, as NIFTY does."
    )


class LayeredGnnParams(GnnParams):
    hidden: Hidden = 16
    dropout: Dropout = 0.5


class AutoencoderParams(TorchParams):
    dim: Dimension = 16
    hidden: Hidden = 32
    epochs: Epochs = 200
    lr: Rate = 0.01
    features: UseFeatures = True
    scaling: Scaling = "numeric"


class HyperbolicParams(TorchParams):
    dim: Dimension = 16
    epochs: int = Field(5000, ge=1, description="The most epochs.")
    patience: int = Field(100, ge=1, description="Stop after this many epochs without a gain.")
    lr: Rate = 0.01
    weight_decay: Decay = 5e-4


class CneParams(TorchParams):
    dim: Dimension = 8
    epochs: Epochs = 200
    lr: Rate = 0.1
    spread: float = Field(16.0, ge=1, description="σ₂: spread of non-edges; that of edges is 1.")
    partners: int = Field(100, ge=1, description="Random partners per node and epoch.")


class GloveParams(Settings):
    dim: Dimension = 16
    walks_per_node: int = Field(10, ge=1, le=10_000, description="Rounds of walks.")
    walk_length: int = Field(40, ge=2, le=10_000, description="Nodes in a walk.")
    window: int = Field(10, ge=1, le=10_000, description="Largest distance that counts.")
    epochs: Epochs = 5
    lr: Rate = 0.05
    items_only: bool = Field(False, description="In `shilling`, delete the users from the walks.")


class LineParams(Settings):
    dim: Dimension = 128
    order: Literal["auto", 1, 2] = Field(
        "auto", description="Proximity to keep. `auto` joins both, or takes 2 on a directed graph."
    )
    negatives: int = Field(5, ge=1, le=1_000, description="Negative samples per edge.")
    samples: int | None = Field(
        None, ge=1, description="Edges to draw; by default 200 per edge, within 10⁶ to 10⁸."
    )


Similarity = Annotated[
    Literal["jaccard", "cosine"], Field(description="How adjacency rows are compared.")
]
DAMPING = 0.85
Damping = Annotated[float, Field(gt=0, lt=1, description="PageRank's chance to follow an edge.")]
Tolerance = Annotated[
    Annotated[float, Field(ge=1e-12)] | None,
    Field(description="Iterate PageRank until its L1 change is below this, rather than solve it."),
]
