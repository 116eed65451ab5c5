"""All that a method is given."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical, Label, Outcome, intersect
from evengraph.graph import Graph


@dataclass(frozen=True, eq=False)
class View:
    graph: Graph
    """The training edges and the training labels. Nothing that is held out is in it."""
    task: str
    protect: tuple[str, ...] = ()
    """The attributes to be fair about. A plain method gets none, here or in the graph."""
    survival: Floats | None = None
    """Set by a repair that drops edges at random: each edge's chance to survive one `draw`."""
    reweighted: bool = False
    """Set by a repair whose weights an embedder that ignores weights should take as chances."""
    normalised: bool = False
    """Set by a repair that worked on D^-½ A D^-½: the weights are not to be normalised again."""
    validation: Label | None = None
    """Labels to choose the epoch by, only under `epoch_labels: validation`."""

    @property
    def groups(self) -> Categorical:
        """The protected groups. Several attributes give one group per combination."""
        columns = [self.graph.attributes[name] for name in self.protect]
        categorical = [column for column in columns if isinstance(column, Categorical)]
        if not columns or len(categorical) < len(columns):
            raise TypeError("groups need protected attributes that are all categorical")
        return intersect(categorical)

    @property
    def label(self) -> Label:
        """The training labels, in the node task."""
        if self.graph.label is None:
            raise TypeError(f"the {self.task} task has no labels")
        return self.graph.label

    @property
    def outcome(self) -> Outcome:
        """The training outcomes, in the regression task."""
        if self.graph.outcome is None:
            raise TypeError(f"the {self.task} task has no outcomes")
        return self.graph.outcome

    def only(self, attribute: str) -> "View":
        """For a method that treats each protected attribute on its own."""
        return replace(self, protect=(attribute,))

    def draw(self, rng: np.random.Generator) -> Graph:
        """Return the graph for one epoch or one round of walks."""
        if self.survival is None:
            return self.graph
        return self.graph.keep_edges(rng.random(self.graph.n_edges) < self.survival)

    def unweighted(self) -> Self:
        """For an embedder that ignores weights. A repair's weights can then serve as chances."""
        return replace(self, graph=self.graph.unweighted())

    def expected_graph(self) -> Graph:
        """Return the graph with each weight scaled by its chance to survive."""
        if self.survival is None:
            return self.graph
        scaled = replace(self.graph, weights=self.graph.weights * self.survival)
        return scaled.keep_edges(self.survival > 0)


@dataclass(frozen=True, eq=False)
class Embedded:
    """What a post-processing of vectors is given."""

    view: View
    embedding: Floats


@dataclass(frozen=True, eq=False)
class Scored:
    """What a post-processing of link scores is given: candidate pairs, but not which are edges."""

    view: View
    pairs: Ints
    scores: Floats
    threshold: float
