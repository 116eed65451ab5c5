"""Some users all link to a target item and to the items that they want shown beside it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.randomness import stream

KNOWN_ATTACKS = "known_attacks"
"""The attribute that methods protect: each item's edges from the attackers that are known."""


def linked_sides(graph: Graph) -> tuple[Ints, Ints]:
    """The users and the items that have an edge."""
    users, items = (side[graph.degrees[side] > 0] for side in graph.sides)
    return users, items


@dataclass(frozen=True, eq=False)
class Attack:
    attackers: Ints
    known: Ints
    """Those of the attackers that have been found out."""
    target: int
    pushed: Ints

    @classmethod
    def draw(
        cls, graph: Graph, seed: int, attackers: float, known_attackers: float, pushed_items: int
    ) -> Self:
        users, items = linked_sides(graph)
        if not graph.bipartite or len(items) <= pushed_items:
            raise InputError("The attack needs a two-sided graph with more items than it pushes.")
        # Separate streams keep the same items under attacks of every size.
        users = stream(seed, "attackers").permutation(users)
        target, *others = stream(seed, "attacked items").permutation(items)[: pushed_items + 1]
        chosen = users[: max(1, round(attackers * len(users)))]
        known = chosen[: max(1, round(known_attackers * len(chosen)))]
        return cls(chosen, known, int(target), np.array(others))

    def carried_out(self, graph: Graph) -> Graph:
        """Each attacker gives each of the items the largest weight that the graph has."""
        users, items = np.meshgrid(self.attackers, [self.target, *self.pushed])
        weights = np.full(users.size, graph.weights.max())
        added = sparse.csr_array((weights, (users.ravel(), items.ravel())), graph.adjacency.shape)
        return graph.with_adjacency(graph.adjacency.maximum(added + added.T))

    def traces(self, attacked: Graph) -> Floats:
        """Each item's edges from known attackers, honest ones too. Users have no value."""
        counts = attacked.links[self.known].sum(axis=0)
        counts[attacked.sides[0]] = np.nan
        return np.asarray(counts)
