"""What InFoRM's three methods share. Each lowers Σ S_uv ‖y_u − y_v‖², and sees no attribute."""

from scipy import sparse

from evengraph.errors import FitError
from evengraph.graph import Graph
from evengraph.methods.declaration import EMBEDDING_TASKS, Situation, Surveyed
from evengraph.metrics.similarity import similarity_for
from evengraph.metrics.undefined import Undefined

CITATION = "Kang, He, Maciejewski and Tong, KDD 2020"
SURVEYED = Surveyed("InFoRM", "Similar nodes, similar results", ("individual",))
TASKS = (*EMBEDDING_TASKS, "rank")


def node_similarity(graph: Graph, task: str, kind: str) -> sparse.csr_array:
    try:
        return similarity_for(task, graph.symmetric_adjacency, kind)
    except Undefined as reason:
        raise FitError(f"InFoRM can't compare the nodes: {reason}.") from None


def line_declines(situation: Situation, params: object) -> str | None:
    if situation.traits.bipartite and situation.task not in ("rank", "cluster"):
        return "acts on similar neighbours, which a two-sided graph never has: use inform-result"
    return None
