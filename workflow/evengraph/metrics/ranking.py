"""Fairness of ranked recommendations."""

import heapq

import numpy as np
from scipy.special import rel_entr

from evengraph.arrays import Floats, Ints
from evengraph.compiled import kernel
from evengraph.metrics.undefined import Undefined


def top_k_shares(scores: Floats, k: int) -> Floats:
    """Mark each row's k best columns with 1. Those tied at the cut share the places left.

    A score of -inf is no candidate.
    """
    columns = np.arange(scores.shape[1], dtype=np.int32)
    return top_k_counts(np.ascontiguousarray(scores, dtype=float), k, columns, len(columns))


@kernel
def top_k_counts(scores: Floats, k: int, codes: Ints, n_groups: int) -> Floats:
    """Sum each row's `top_k_shares` by the columns' groups. A code of −1 is in no group."""
    counts = np.zeros((len(scores), n_groups))
    for row in range(len(scores)):
        best, cut = [-np.inf] * min(k, scores.shape[1]), -np.inf
        for value in scores[row]:
            if value > cut:
                heapq.heapreplace(best, np.float64(value))
                cut = best[0]
        above, tied = np.zeros(n_groups + 1), np.zeros(n_groups + 1)
        for column in range(scores.shape[1]):
            if scores[row, column] >= cut:
                (above if scores[row, column] > cut else tied)[codes[column]] += 1
        share = (len(best) - above.sum()) / tied.sum() if cut > -np.inf else 0.0
        counts[row] = above[:-1] + share * tied[:-1]
    return counts


def ndkl(ranked_types: Ints, target: Floats) -> float:
    """Discounted KL divergence of each prefix's type shares from the target. 0 follows it."""
    if len(ranked_types) == 0:
        raise Undefined("no ranked pair has a known type")
    types, columns = np.unique(ranked_types, return_inverse=True)
    if (target[types] == 0).any():
        raise Undefined("a ranked pair type has no training edge")
    lengths = np.arange(1, len(ranked_types) + 1)
    shares = np.cumsum(np.eye(len(types))[columns], axis=0) / lengths[:, None]
    divergences = rel_entr(shares, target[types]).sum(axis=1)
    return float(np.average(divergences, weights=1 / np.log2(lengths + 1)))


def representation_shortfalls(picks: Floats, weights: Floats | None = None) -> Floats:
    """FairWalk's user-level measure: an equal share, less each group's mean share of the lists.

    `picks` has a row per node, and counts its recommendations in each group.
    """
    totals = picks.sum(axis=1)
    if not totals.any():
        raise Undefined("no node of known group is recommended")
    shares = picks[totals > 0] / totals[totals > 0, None]
    weights = None if weights is None else weights[totals > 0]
    return 1 / picks.shape[1] - np.average(shares, axis=0, weights=weights)
