"""How far a graph's edges follow an attribute. Edges with an unknown end are left out."""

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Attribute, Categorical, Continuous
from evengraph.graph import Graph
from evengraph.metrics.undefined import Undefined


def assortativity(graph: Graph, attribute: Attribute) -> float:
    """Newman's r, weighted by edge weight: 1 if edges stay in their group, 0 if they ignore it.

    For a continuous attribute it is the Pearson correlation of the two ends' values.
    """
    starts, ends, shares = _arcs(graph, attribute)
    if isinstance(attribute, Continuous):
        first, second = attribute.values[starts], attribute.values[ends]
        if np.ptp(first) == 0 or np.ptp(second) == 0:
            raise Undefined("all edge ends have one value")
        covariance = np.cov(first, second, aweights=shares, bias=True)
        return float(covariance[0, 1] / np.sqrt(covariance[0, 0] * covariance[1, 1]))
    first_group, second_group = attribute.codes[starts], attribute.codes[ends]
    if len(np.union1d(first_group, second_group)) == 1:
        raise Undefined("all edge ends have one value")
    size = len(attribute.names)
    by_chance = np.bincount(first_group, shares, size) @ np.bincount(second_group, shares, size)
    return float((shares[first_group == second_group].sum() - by_chance) / (1 - by_chance))


def inter_and_intra(graph: Graph, attribute: Categorical) -> tuple[int, int]:
    """Count the edges between groups, and those inside a group."""
    first, second = attribute.codes[graph.edges[attribute.known[graph.edges].all(axis=1)]].T
    return int((first != second).sum()), int((first == second).sum())


def _arcs(graph: Graph, attribute: Attribute) -> tuple[Ints, Ints, Floats]:
    """An undirected edge counts once in each direction."""
    arcs = graph.adjacency.tocoo()
    known = attribute.known[arcs.row] & attribute.known[arcs.col]
    if not known.any():
        raise Undefined("no edge has the attribute at both ends")
    return arcs.row[known], arcs.col[known], arcs.data[known] / arcs.data[known].sum()
