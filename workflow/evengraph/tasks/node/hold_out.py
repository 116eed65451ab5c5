"""Deal the labels that the method did not get."""

from dataclasses import dataclass

from evengraph.columns import Label
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.tasks.node.split import label_of, only, take_share


@dataclass(frozen=True, eq=False)
class HeldOutLabels:
    classifier: Label
    """The training labels."""
    evaluated: dict[str, Label]
    """`validation` and `test`. Nodes outside a part are unknown in it."""


def hold_out(graph: Graph, view: View, seed: int, shares: list[float]) -> HeldOutLabels:
    training = label_of(view.graph)
    unseen = only(label_of(graph), ~training.known)
    test = take_share(unseen, shares[2] / sum(shares[1:]), stream(seed, "held-out labels"))
    evaluated = {"validation": only(unseen, ~test), "test": only(unseen, test)}
    if not all(part.known.any() for part in evaluated.values()):
        raise InputError(
            f"{training.column!r} has too few nodes per class to split: merge its rare classes"
        )
    return HeldOutLabels(training, evaluated)
