"""Influence maximisation: its options, whose defaults are CrossWalk's."""

from typing import Literal

import numpy as np
from pydantic import Field

from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.tasks.declaration import StageSettings, Task
from evengraph.traits import Traits

FirstMedoids = Literal["central", "spread"]


class InfluenceOptions(Settings):
    influencers: int = Field(40, ge=1, le=1_000)
    cascade_chance: float = Field(0.01, gt=0, le=1)
    cascades: int = Field(2_000, ge=2, le=1_000_000)
    first_medoids: FirstMedoids = "central"


def _stages(options: InfluenceOptions, protect: tuple[str, ...]) -> StageSettings:
    cascade = {"chance": options.cascade_chance, "runs": options.cascades}
    return {
        "hold_out": {"influencers": options.influencers} | cascade,
        "predict": {"first_medoids": options.first_medoids},
    }


def _obstacle(options: InfluenceOptions, traits: Traits, graph: Graph | None) -> str | None:
    if traits.bipartite:
        return "a cascade needs one kind of node, and the graph has two sides"
    candidates = np.count_nonzero(np.diff(graph.adjacency.indptr)) if graph else traits.nodes
    if candidates <= options.influencers:
        return f"{candidates} nodes are too few to choose from: lower `influencers`"
    return None


TASK = Task(id="influence", options=InfluenceOptions, stages=_stages, obstacle=_obstacle)
