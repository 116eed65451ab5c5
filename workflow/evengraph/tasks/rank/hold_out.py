"""A ranking has no true answer. Its utility is how near it stays to plain PageRank."""

from evengraph.arrays import Floats
from evengraph.graph import Graph
from evengraph.methods.parts.params import DAMPING
from evengraph.methods.parts.ranks import pagerank
from evengraph.methods.view import View
from evengraph.metrics.similarity import normalised


def hold_out(graph: Graph, view: View, seed: int, tolerance: float | None = None) -> Floats:
    return pagerank(normalised(graph.symmetric_adjacency), DAMPING, tolerance=tolerance)
