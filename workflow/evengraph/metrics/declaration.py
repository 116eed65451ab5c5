"""How a plug-in declares a measure, and what the measure is given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, SupportsFloat

from numpy.typing import NDArray

from evengraph.arrays import Floats, Ints
from evengraph.columns import Attribute
from evengraph.graph import Graph
from evengraph.metrics.undefined import Undefined


@dataclass(frozen=True, eq=False)
class Answers:
    """The test part, one row for each pair of the link task or node of the node task."""

    nodes: Ints
    """Positions in the graph. A pair has two."""
    truth: NDArray[Any]
    predicted: NDArray[Any]
    """Like `truth`: whether a pair is an edge, or the code of a node's class."""
    scores: Floats
    """A pair's score, or a node's probability of each class."""


@dataclass(frozen=True, eq=False)
class Evidence:
    graph: Graph
    """The training graph, before any repair."""
    task: str
    seed: int
    embedding: Floats | None
    answers: Answers | None
    attribute: Attribute | None = None
    """The one to measure, if the measure asks for attributes."""

    @property
    def vectors(self) -> Floats:
        if self.embedding is None:
            raise Undefined("the method has no embedding")
        return self.embedding

    @property
    def test(self) -> Answers:
        if self.answers is None:
            raise Undefined(f"the {self.task} task has no test pairs or classes")
        return self.answers


@dataclass(frozen=True, kw_only=True)
class Measure:
    id: str
    """Its name in the `metric` column."""
    title: str
    better: Literal["higher", "lower"]
    compute: Callable[[Evidence], SupportsFloat]
    """Raises Undefined, with the reason, where there is no value."""
    attributes: Literal["none", "categorical", "continuous", "all"] = "none"
    """It is taken once for each sensitive attribute of this kind, or else once per cell."""
    tasks: tuple[str, ...] = ("link", "node")
