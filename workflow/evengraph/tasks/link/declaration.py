"""Link prediction: its options, and the graphs that it can't split."""

from typing import Annotated

from evengraph.config_types import Choices, Share, one_of, shares_of
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.tasks.declaration import StageSettings, Task
from evengraph.tasks.link.negatives import count_pairs
from evengraph.traits import Traits

SAMPLERS = ("uniform", "degree", "hard", "matched")
FEWEST_TEST_EDGES = 2


class EdgeSplit(Settings):
    edge_split: Annotated[
        tuple[Share, Share, Share, Share], shares_of("embedder", "classifier", "validation", "test")
    ] = (0.7, 0.1, 0.1, 0.1)


class LinkOptions(EdgeSplit):
    samplers: Choices[Annotated[str, one_of("sampler", SAMPLERS)]] = list(SAMPLERS)


def _stages(options: LinkOptions, protect: tuple[str, ...]) -> StageSettings:
    shares = {"shares": options.edge_split}
    negatives = {"samplers": sorted(options.samplers), "protect": protect}
    return {"split": shares, "hold_out": shares | negatives}


def _obstacle(options: LinkOptions, traits: Traits, graph: Graph | None) -> str | None:
    if traits.edges * min(options.edge_split) < FEWEST_TEST_EDGES:
        return f"{traits.edges} edges are too few to split into four parts"
    if graph is None:
        return None
    linked = graph.links.nnz // 2
    # In a directed graph the held-out pairs may all hold two arcs, each of which needs a non-edge.
    held_out = min(graph.n_edges, (1 - options.edge_split[0]) * linked * (1 + graph.directed))
    if count_pairs(graph) - linked < held_out + 1:
        return "too few pairs are not edges: drop the weakest edges from the file"
    return None


TASK = Task(id="link", options=LinkOptions, stages=_stages, obstacle=_obstacle)
