"""A clustering has no true answer. It is compared with plain spectral clustering."""

from dataclasses import dataclass

from evengraph.arrays import Ints
from evengraph.graph import Graph
from evengraph.methods.parts.params import MODES
from evengraph.methods.parts.spectral_clustering import spectral_vectors
from evengraph.methods.view import View
from evengraph.tasks.cluster.k_means import k_means


@dataclass(frozen=True, eq=False)
class Reference:
    clusters: int
    seed: int
    members: Ints


def hold_out(graph: Graph, view: View, seed: int, clusters: int) -> Reference:
    vectors = spectral_vectors(graph.symmetric_adjacency, MODES)
    return Reference(clusters, seed, k_means(vectors, clusters, seed))
