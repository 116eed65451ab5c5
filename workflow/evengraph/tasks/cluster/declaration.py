"""Community detection: its options."""

from pydantic import Field

from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.tasks.declaration import StageSettings, Task
from evengraph.traits import Traits


class ClusterOptions(Settings):
    clusters: int = Field(10, ge=2)


def _stages(options: ClusterOptions, protect: tuple[str, ...]) -> StageSettings:
    return {"hold_out": {"clusters": options.clusters}}


def _obstacle(options: ClusterOptions, traits: Traits, graph: Graph | None) -> str | None:
    too_few = traits.nodes < options.clusters
    return f"{traits.nodes} nodes are too few: lower `clusters`" if too_few else None


TASK = Task(id="cluster", options=ClusterOptions, stages=_stages, obstacle=_obstacle)
