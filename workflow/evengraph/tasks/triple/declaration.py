"""Triple prediction splits a knowledge graph as link prediction splits edges."""

from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.tasks.declaration import StageSettings, Task
from evengraph.tasks.link.declaration import EdgeSplit
from evengraph.traits import Traits


def _stages(options: EdgeSplit, protect: tuple[str, ...]) -> StageSettings:
    return {stage: {"shares": options.edge_split} for stage in ("split", "hold_out")}


def _obstacle(options: EdgeSplit, traits: Traits, graph: Graph | None) -> str | None:
    if traits.triples and not options.edge_split[2]:
        raise InputError("the triple task needs a share for validation in edge_split.")
    return None if traits.triples else "the dataset is not a knowledge graph"


TASK = Task(id="triple", options=EdgeSplit, stages=_stages, obstacle=_obstacle)
