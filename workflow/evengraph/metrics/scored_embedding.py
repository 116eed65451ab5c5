"""An embedding with BiaScope's scores of each node."""

from dataclasses import dataclass

from evengraph.arrays import Bools, Floats, Ints

HOPS = (1, 2)
LIST_LENGTHS = (5, 10, 15, 20, 25)
MOST_LISTS = 25_000
"""Of more nodes, a random sample of this many gets lists."""
NOBODY = -1
"""Fills a list of recommendations that is shorter than the others."""


@dataclass(frozen=True, eq=False)
class ScoredEmbedding:
    """Rows follow the graph's nodes."""

    vectors: Floats
    present: Bools
    """False for a node that has no vector. Its row is zero, and its scores are NaN."""
    individual: dict[int, Floats]
    """By number of hops."""
    list_lengths: tuple[int, ...]
    recommended: Ints
    """Each node's best new links, best first, as many as the longest list. Items get none."""
    group: dict[str, Floats]
    """By categorical attribute, with shape (list lengths, nodes, groups)."""
