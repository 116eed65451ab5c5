"""Node classification: its options, and the labels that it can't split."""

from typing import Annotated

from evengraph.config_types import Share, shares_of
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.tasks.declaration import StageSettings, Task
from evengraph.tasks.node.hold_out import hold_out
from evengraph.tasks.node.split import split
from evengraph.traits import Traits


class LabelSplit(Settings):
    label_split: Annotated[
        tuple[Share, Share, Share], shares_of("training", "validation", "test")
    ] = (0.5, 0.25, 0.25)


def _stages(options: LabelSplit, protect: tuple[str, ...]) -> StageSettings:
    return {stage: {"shares": options.label_split} for stage in ("split", "hold_out")}


def _obstacle(options: LabelSplit, traits: Traits, graph: Graph | None) -> str | None:
    if traits.label is None:
        return "the dataset has no labels"
    if graph:
        shares = list(options.label_split)
        try:
            hold_out(graph, split(graph, 0, shares), 0, shares)
        except InputError as error:
            return str(error)
    return None


TASK = Task(id="node", options=LabelSplit, stages=_stages, obstacle=_obstacle)
