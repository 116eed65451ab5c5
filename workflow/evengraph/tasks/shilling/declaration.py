"""The shilling attack: its options, whose defaults are those that MONET's authors name."""

from pydantic import Field

from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.tasks.declaration import StageSettings, Task
from evengraph.tasks.shilling.attack import KNOWN_ATTACKS, linked_sides
from evengraph.traits import AttributeTraits, Traits


class ShillingOptions(Settings):
    attackers: float = Field(0.05, gt=0, le=1)
    known_attackers: float = Field(0.5, gt=0, le=1)
    pushed_items: int = Field(10, ge=1, le=100)
    similar_items: int = Field(20, ge=1)


def _stages(options: ShillingOptions, protect: tuple[str, ...]) -> StageSettings:
    attack = options.model_dump(include={"attackers", "known_attackers", "pushed_items"})
    drawn = {stage: {"attack": attack} for stage in ("split", "hold_out")}
    return drawn | {"measure": {"similar_items": options.similar_items}}


def _obstacle(options: ShillingOptions, traits: Traits, graph: Graph | None) -> str | None:
    if not traits.bipartite:
        return "the attack needs users and items, and the graph has one side"
    items = len(linked_sides(graph)[1]) if graph else traits.nodes
    if items <= options.pushed_items + options.similar_items + 1:
        return f"{items} items are too few: lower `pushed_items` or `similar_items`"
    return None


TASK = Task(
    id="shilling",
    options=ShillingOptions,
    stages=_stages,
    obstacle=_obstacle,
    protects={KNOWN_ATTACKS: AttributeTraits(groups=None, side="items")},
)
