"""Node regression splits the known outcomes by the shares of node classification."""

from evengraph.graph import Graph
from evengraph.tasks.declaration import StageSettings, Task
from evengraph.tasks.node.declaration import LabelSplit
from evengraph.tasks.regression.split import why_too_few
from evengraph.traits import Traits


def _stages(options: LabelSplit, protect: tuple[str, ...]) -> StageSettings:
    return {stage: {"shares": options.label_split} for stage in ("split", "hold_out")}


def _obstacle(options: LabelSplit, traits: Traits, graph: Graph | None) -> str | None:
    if traits.outcome is None:
        return "the dataset has no outcome"
    known = int(graph.outcome.known.sum()) if graph and graph.outcome else traits.nodes
    return why_too_few(known, options.label_split)


TASK = Task(id="regression", options=LabelSplit, stages=_stages, obstacle=_obstacle)
