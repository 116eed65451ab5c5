"""Deal the outcomes that the method did not get."""

from collections.abc import Sequence
from dataclasses import dataclass

from evengraph.columns import Outcome
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.tasks.regression.split import deal_outcomes


@dataclass(frozen=True, eq=False)
class HeldOutOutcomes:
    training: Outcome
    evaluated: dict[str, Outcome]
    """`validation` and `test`. Nodes outside a part are unknown in it."""


def hold_out(graph: Graph, view: View, seed: int, shares: Sequence[float]) -> HeldOutOutcomes:
    training, validation, test = deal_outcomes(graph, seed, shares)
    return HeldOutOutcomes(training, {"validation": validation, "test": test})
