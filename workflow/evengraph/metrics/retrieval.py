"""How well each node's list finds its held-out edges."""

import numpy as np

from evengraph.arrays import Floats, Ints


def recall_and_ndcg(lists: Ints, held_out: Ints) -> tuple[Floats, Floats]:
    """`lists` has a row per node, and `held_out` distinct arcs. NaN for a node that starts none."""
    starts, ends = held_out.T
    hits = lists[starts] == ends[:, None]
    discounts = 1 / np.log2(np.arange(lists.shape[1]) + 2)
    relevant = np.bincount(starts, minlength=len(lists))
    found = np.bincount(starts, hits.sum(axis=1), len(lists))
    gain = np.bincount(starts, hits @ discounts, len(lists))
    ideal = np.append(0, discounts.cumsum())[np.minimum(relevant, len(discounts))]
    with np.errstate(invalid="ignore"):
        return found / relevant, gain / ideal
