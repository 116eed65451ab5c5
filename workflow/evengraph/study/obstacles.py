"""Why a dataset can't be used for a task, whatever the method."""

from collections.abc import Iterator

from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.study.config import Study
from evengraph.tasks.link.negatives import count_pairs
from evengraph.tasks.node.hold_out import hold_out
from evengraph.tasks.node.split import split
from evengraph.traits import Traits

FEWEST_TEST_EDGES = 2


def obstacles(study: Study, traits: Traits, graph: Graph | None = None) -> dict[str, str]:
    """By task. A user's graph is at hand while planning, so it is checked more closely."""
    found = dict(_in_graph(study, graph)) if graph else {}
    if traits.label is None:
        found["node"] = "the dataset has no labels"
    if traits.edges * min(study.edge_split) < FEWEST_TEST_EDGES:
        found["link"] = f"{traits.edges} edges are too few to split into four parts"
    if not traits.triples:
        found["triple"] = "the dataset is not a knowledge graph"
    if traits.nodes < study.clusters:
        found["cluster"] = f"{traits.nodes} nodes are too few: lower `clusters`"
    return found


def _in_graph(study: Study, graph: Graph) -> Iterator[tuple[str, str]]:
    linked = graph.links.nnz // 2
    # In a directed graph the held-out pairs may all hold two arcs, each of which needs a non-edge.
    held_out = min(graph.n_edges, (1 - study.edge_split[0]) * linked * (1 + graph.directed))
    if count_pairs(graph) - linked < held_out + 1:
        yield "link", "too few pairs are not edges: drop the weakest edges from the file"
    if graph.label:
        shares = list(study.label_split)
        try:
            hold_out(graph, split(graph, 0, shares), 0, shares)
        except InputError as error:
            yield "node", str(error)
