"""Ranking takes any graph."""

from evengraph.methods.parts.params import Tolerance
from evengraph.settings import Settings
from evengraph.tasks.declaration import StageSettings, Task


class RankOptions(Settings):
    reference_tolerance: Tolerance = None


def _stages(options: RankOptions, protect: tuple[str, ...]) -> StageSettings:
    return {"hold_out": {"tolerance": options.reference_tolerance}}


TASK = Task(id="rank", options=RankOptions, stages=_stages)
