"""Modularity of groups: the share of edges inside them, less what their degrees would give."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical
from evengraph.metrics.undefined import Undefined


@dataclass
class EdgeTally:
    """All that modularity depends on. Direction is ignored, as are edges with an unknown end."""

    edges: int
    inside: int
    degrees: Floats
    """Summed over each group."""

    @classmethod
    def of(cls, edges: Ints, groups: Categorical) -> Self:
        ends = groups.codes[edges[groups.known[edges].all(axis=1)]]
        degrees = np.bincount(ends.ravel(), minlength=len(groups.names)).astype(float)
        return cls(len(ends), int(np.equal(*ends.T).sum()), degrees)

    def modularity(self) -> float:
        if self.edges == 0:
            raise Undefined("no edge has the attribute at both ends")
        return _modularity(self.edges, self.inside, self.degrees @ self.degrees)

    def modularity_after(self, first: Ints, second: Ints, signs: Ints) -> Floats:
        """What adding (+1) or removing (−1) one edge between each two groups would give."""
        same, degrees = first == second, self.degrees
        squares = degrees @ degrees + 2 * signs * (degrees[first] + degrees[second]) + 2 + 2 * same
        return np.asarray(_modularity(self.edges + signs, self.inside + signs * same, squares))

    def change(self, first: int, second: int, sign: int) -> None:
        self.edges += sign
        self.inside += sign * (first == second)
        self.degrees[first] += sign
        self.degrees[second] += sign


def modularity(edges: Ints, groups: Categorical) -> float:
    return EdgeTally.of(edges, groups).modularity()


def modularity_reduction(true_edges: Ints, predicted_edges: Ints, groups: Categorical) -> float:
    """FLIP's modred. Higher is fairer; it is unstable where the true modularity is near 0."""
    true = modularity(true_edges, groups)
    if true == 0:
        raise Undefined("the true modularity is 0")
    return (true - modularity(predicted_edges, groups)) / abs(true)


def _modularity(edges: Any, inside: Any, squared_degrees: Any) -> Any:
    return inside / edges - squared_degrees / (2 * edges) ** 2
