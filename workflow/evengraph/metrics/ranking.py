"""Fairness of ranked recommendations."""

import numpy as np
from scipy.special import rel_entr

from evengraph.arrays import Floats, Ints
from evengraph.metrics.undefined import Undefined


def top_k_shares(scores: Floats, k: int) -> Floats:
    """Mark each row's k best columns with 1. Those tied at the cut share the places left.

    A score of -inf is no candidate.
    """
    k = min(k, scores.shape[1])
    cut = np.partition(scores, -k, axis=1)[:, -k, None]
    above, tied = scores > cut, scores == cut
    share = (k - np.count_nonzero(above, axis=1)) / np.count_nonzero(tied, axis=1)
    share[np.isneginf(cut[:, 0])] = 0
    return above + tied * share[:, None]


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


def representation_shortfalls(picks: Floats) -> Floats:
    """FairWalk's user-level measure: an equal share, less each group's mean share of the lists.

    `picks` has a row per node, and counts its recommendations in each group.
    """
    totals = picks.sum(axis=1)
    if not totals.any():
        raise Undefined("no node of known group is recommended")
    return 1 / picks.shape[1] - (picks[totals > 0] / totals[totals > 0, None]).mean(axis=0)
