"""BiaScope's scores (Rissaki et al. 2022): how unfairly an embedding treats each node."""

from collections.abc import Sequence

import numpy as np

from evengraph.arrays import Bools, Floats, Ints
from evengraph.columns import Categorical
from evengraph.graph import Graph
from evengraph.metrics.hop_distances import hop_distance_sums
from evengraph.metrics.scored_embedding import HOPS, LIST_LENGTHS, NOBODY, ScoredEmbedding
from evengraph.metrics.top_lists import Score, list_owners, top_lists
from evengraph.traits import lacks_value, recommendable_attributes


def score_embedding(
    graph: Graph,
    vectors: Floats,
    *,
    present: Bools | None = None,
    score: Score = "dot",
    hops: Sequence[int] = HOPS,
    list_lengths: Sequence[int] = LIST_LENGTHS,
    owners: Ints | None = None,
) -> ScoredEmbedding:
    """Score every node. `vectors` follow the graph's nodes, and `present` marks the real ones."""
    present = np.ones(graph.n_nodes, dtype=bool) if present is None else present
    vectors = np.ascontiguousarray(np.where(present[:, None], vectors, 0), dtype=float)
    owners = list_owners(graph, present) if owners is None else owners
    lists = top_lists(graph, vectors, present, score, max(list_lengths, default=0), owners)
    return ScoredEmbedding(
        vectors=vectors,
        present=present,
        individual=individual_scores(graph, vectors, present, hops),
        list_lengths=tuple(list_lengths),
        recommended=lists,
        group=group_scores(graph, on_offer(graph, present), lists, list_lengths),
    )


def individual_scores(
    graph: Graph, vectors: Floats, present: Bools, hops: Sequence[int]
) -> dict[int, Floats]:
    """Squared distances to the nodes within h hops, over the degree, over the largest such.

    A node with no edge scores 0. The degree counts neighbours that have a vector, and the score
    is NaN if none has. All are NaN if there is no distance to divide by.
    """
    sums = hop_distance_sums(graph.links, vectors, present, max(hops, default=0))
    degrees = graph.links @ present.astype(float)
    scored = present & ((degrees > 0) | (graph.degrees == 0))
    means = np.where(scored, sums / np.maximum(degrees, 1), np.nan)
    with np.errstate(invalid="ignore"):
        return {h: means[h - 1] / means[h - 1, scored].max(initial=0) for h in hops}


def on_offer(graph: Graph, known: Bools) -> Ints:
    """The nodes, or items, that the system knows. If there is none, all stand in for them."""
    targets = graph.sides[1]
    return targets[known[targets]] if known[targets].any() else targets


def group_scores(
    graph: Graph, targets: Ints, lists: Ints, list_lengths: Sequence[int]
) -> dict[str, Floats]:
    """An equal share, less each group's share of a node's list. Negative is over-recommended.

    As in BiaScope, a node of unknown group has no score, but takes up a place in others' lists.
    """
    scores = {}
    for name, attribute in recommendable_attributes(graph).items():
        offered = attribute.take(targets).sizes > 0
        shares = np.empty((len(list_lengths), graph.n_nodes, len(attribute.names)))
        for row, k in enumerate(list_lengths):
            shares[row] = list_shares(lists[:, :k], attribute)
        shares[:, lacks_value(graph, attribute)] = np.nan
        scores[name] = np.where(offered, 1 / max(offered.sum(), 1) - shares, np.nan)
    return scores


def list_counts(lists: Ints, groups: Categorical) -> Ints:
    """How many places of each list each group has."""
    rows, places = np.nonzero((lists != NOBODY) & groups.known[lists])
    cells = rows * len(groups.names) + groups.codes[lists[rows, places]]
    counts = np.bincount(cells, minlength=len(lists) * len(groups.names))
    return counts.reshape(len(lists), len(groups.names))


def list_shares(lists: Ints, groups: Categorical) -> Floats:
    """Each group's share of the filled places of each list. NaN for an empty list."""
    with np.errstate(invalid="ignore"):
        return list_counts(lists, groups) / (lists != NOBODY).sum(axis=1, keepdims=True)
