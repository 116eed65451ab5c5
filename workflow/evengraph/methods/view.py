"""All that a method is given."""

from dataclasses import dataclass, replace

import numpy as np

from evengraph.arrays import Floats
from evengraph.columns import Categorical, intersect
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
    unit_weight: float | None = None
    """Set by a repair that reweights: the weight that stands for one whole edge."""

    @property
    def groups(self) -> Categorical:
        """The protected groups. Several attributes give one group per combination."""
        columns = [self.graph.attributes[name] for name in self.protect]
        categorical = [column for column in columns if isinstance(column, Categorical)]
        if not columns or len(categorical) < len(columns):
            raise TypeError("groups need protected attributes that are all categorical")
        return intersect(categorical)

    def draw(self, rng: np.random.Generator) -> Graph:
        """Return the graph for one epoch or one round of walks."""
        if self.survival is None:
            return self.graph
        return self.graph.keep_edges(rng.random(self.graph.n_edges) < self.survival)

    def expected_graph(self) -> Graph:
        """Return the graph with each weight scaled by its chance to survive."""
        if self.survival is None:
            return self.graph
        scaled = replace(self.graph, weights=self.graph.weights * self.survival)
        return scaled.keep_edges(self.survival > 0)
