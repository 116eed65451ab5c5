"""Each node's best new links, found a block of rows at a time."""

from typing import Literal

import numpy as np
from tqdm import tqdm

from evengraph.arrays import Bools, Floats, Ints
from evengraph.compiled import kernel
from evengraph.graph import Graph
from evengraph.metrics.scored_embedding import MOST_LISTS, NOBODY
from evengraph.metrics.ties import hashed_order

Score = Literal["dot", "cosine", "distance"]
ROWS_AT_ONCE = 256


def factors(vectors: Floats, score: Score) -> tuple[Floats, Floats]:
    """Two tables whose product left[u] · right[v] is the score of (u, v). Higher is better."""
    if score == "dot":
        return vectors, vectors
    if score == "cosine":
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        units = vectors / np.where(lengths > 0, lengths, 1)
        return units, units
    # Centring keeps large terms from cancelling. The median leaves whole numbers exact.
    centred = vectors - np.median(vectors, axis=0)
    squares, ones = np.square(centred).sum(axis=1), np.ones(len(vectors))
    return np.column_stack([2 * centred, -squares, ones]), np.column_stack(
        [centred, ones, -squares]
    )


def list_owners(graph: Graph, present: Bools, most: int = MOST_LISTS, seed: int = 0) -> Ints:
    """The nodes, or users, with a vector, or else a sample: ranking for them all is quadratic."""
    nodes = graph.sides[0][present[graph.sides[0]]]
    if len(nodes) <= most:
        return nodes
    # By id, so that the order of rows changes nothing. Seed 0 is taken for breaking ties.
    return np.sort(nodes[hashed_order(graph.ids[nodes, None].tolist(), seed + 1)[:most]])


def top_lists(
    graph: Graph, vectors: Floats, present: Bools, score: Score, length: int, owners: Ints
) -> Ints:
    """List the best-scoring nodes that each owner has no edge to, padded with NOBODY.

    Ties are broken by a hash of both ends, so that tied nodes are picked equally often.
    """
    lists = np.full((graph.n_nodes, length), NOBODY, dtype=np.int32)
    sources, targets = (side[present[side]] for side in (owners, graph.sides[1]))
    if not (length and len(sources) and len(targets)):
        return lists
    # A power of two changes no digit, and brings any vectors within single precision's range.
    scaled = np.ldexp(vectors[present], -np.frexp(np.abs(vectors[present]).max())[1])
    left, right = np.zeros((2, graph.n_nodes, vectors.shape[1] + 2 * (score == "distance")))
    left[present], right[present] = factors(scaled, score)
    asking, offered = _for_upper_bounds(left[sources], right[targets])
    keys = np.argsort(hashed_order(graph.ids[:, None].tolist(), 0)).astype(np.uint64)
    edges = graph.adjacency.indptr, graph.adjacency.indices
    starts = range(0, len(sources), ROWS_AT_ONCE)
    for start in tqdm(starts, "Ranking", delay=2, disable=None, leave=False):
        block = slice(start, start + ROWS_AT_ONCE)
        bounds = asking[block] @ offered.T
        _select(bounds, left, right, sources[block], targets, keys, *edges, lists)
    return lists


def _for_upper_bounds(left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """Single precision is twice as fast. One more column adds the most that its rounding can lose.

    That is under ε (d + 3) ‖l‖ ‖r‖. The floor on the lengths covers numbers too small to hold.
    """
    error = np.sqrt(np.finfo(np.float32).eps * (left.shape[1] + 3))
    first, second = (
        np.hstack([rows, error * np.linalg.norm(rows, axis=1)[:, None] + 1e-15], dtype=np.float32)
        for rows in (left, right)
    )
    return first, second


@kernel
def _select(
    bounds: Floats,
    left: Floats,
    right: Floats,
    sources: Ints,
    targets: Ints,
    keys: Ints,
    indptr: Ints,
    indices: Ints,
    lists: Ints,
) -> None:
    """Only a pair whose bound reaches the list is scored, exactly, and so equal vectors tie."""
    last = lists.shape[1] - 1
    barred_for = np.full(len(keys), -1)
    for row, source in enumerate(sources):
        barred_for[source] = source
        barred_for[indices[indptr[source] : indptr[source + 1]]] = source
        best, lots = np.full(last + 1, -np.inf), np.zeros(last + 1, dtype=np.uint64)
        of_row, picks, cut = bounds[row], lists[source], -np.inf
        width = left.shape[1] if left[source].any() else 0  # An isolated node ties with all.
        for position in range(len(targets)):
            if of_row[position] < cut or barred_for[targets[position]] == source:
                continue
            value, target = 0.0, targets[position]
            for axis in range(width):
                value += left[source, axis] * right[target, axis]
            lot = _lot(keys[source], keys[target])
            place = last + 1
            while place and (
                value > best[place - 1] or (value == best[place - 1] and lot > lots[place - 1])
            ):
                place -= 1
                if place < last:
                    best[place + 1], lots[place + 1] = best[place], lots[place]
                    picks[place + 1] = picks[place]
            if place <= last:
                best[place], lots[place], picks[place] = value, lot, target
                cut = best[last]


@kernel
def _lot(source: np.uint64, target: np.uint64) -> np.uint64:
    """SplitMix64's finaliser, which gives different pairs different numbers."""
    mixed = ((source << np.uint64(32)) | target) + np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))
