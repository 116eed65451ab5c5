"""Each row's part in a figure's error, to first order: the figure, less its value without the row.

Resampling these parts gives an interval where the figure itself is slow to recompute, or where
a row drawn twice would be compared with itself.
"""

import numpy as np
from scipy import sparse
from scipy.stats import rankdata

from evengraph.arrays import Floats
from evengraph.columns import Attribute, Continuous
from evengraph.graph import Graph
from evengraph.metrics import individual
from evengraph.metrics.dependence import centred_distances
from evengraph.metrics.leakage import Attack


def on_attack(attack: Attack) -> Floats:
    """Of each tested node on the attacker's AUC, by DeLong's placements.

    They are centred over all folds, since a small group may have one node in each.
    """
    codes = attack.codes
    of_folds = np.split(
        np.arange(len(codes)), np.cumsum([len(c) for c, _ in attack.folds[:-1]], dtype=int)
    )
    influence = np.zeros(len(codes))
    for group in np.unique(codes):
        own, (placements, weights) = codes == group, np.zeros((2, len(codes)))
        for rows, (_, probabilities) in zip(of_folds, attack.folds, strict=True):
            if not own[rows].any():
                continue
            scores = probabilities[:, group]
            ranks = rankdata(scores)
            for side, sign in ((own[rows], 1), (~own[rows], -1)):
                beaten = (ranks[side] - rankdata(scores[side])) / (~side).sum()
                placements[rows[side]] = sign * beaten
                weights[rows[side]] = own[rows].mean() / side.sum() / len(attack.folds)
        for side in (own, ~own):
            centre = np.average(placements[side], weights=weights[side])
            influence[side] += weights[side] * (placements[side] - centre)
    return influence


def on_assortativity(graph: Graph, attribute: Attribute, r: float) -> Floats:
    """Of each edge whose ends are both known."""
    known = attribute.known[graph.edges].all(axis=1)
    arcs, weights = graph.edges[known], graph.weights[known]
    if not graph.directed:
        arcs, weights = np.vstack([arcs, arcs[:, ::-1]]), np.tile(weights, 2)
    shares = weights / weights.sum()
    if isinstance(attribute, Continuous):
        centred = attribute.values[arcs] - shares @ attribute.values[arcs]
        first, second = (centred / np.sqrt(shares @ centred**2)).T
        slopes = first * second - r * (first**2 + second**2) / 2
    else:
        first, second = attribute.codes[arcs].T
        out, into = (np.bincount(end, shares, len(attribute.names)) for end in (first, second))
        slopes = ((first == second) - (1 - r) * (into[first] + out[second])) / (1 - out @ into)
    return (shares * (slopes - shares @ slopes)).reshape(-1, known.sum()).sum(axis=0)


def on_relative_individual_bias(vectors: Floats, links: sparse.csr_array, bias: float) -> Floats:
    """Of each node. It takes its edges with it, and each of those counts at both ends."""
    if bias == 0:
        return np.zeros(len(vectors))
    sums, degrees = individual.distance_sums(vectors, links), links.sum(axis=1)
    spreads = np.square(vectors - vectors.mean(axis=0)).sum(axis=1)
    on_neighbours = 2 * (sums / sums.sum() - degrees / degrees.sum())
    return bias * (on_neighbours - spreads / spreads.sum() + 1 / len(vectors))


def on_distance_correlation(first: Floats, second: Floats) -> Floats:
    a, b = (table / np.linalg.norm(table) for table in map(centred_distances, (first, second)))
    return 2 * (a * b).sum(axis=1) - np.vdot(a, b) * (a * a + b * b).sum(axis=1)
