"""Deal the labels that the method did not get."""

from dataclasses import dataclass

from evengraph.columns import Label
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.tasks.node.split import deal_labels, label_of


@dataclass(frozen=True, eq=False)
class HeldOutLabels:
    classifier: Label
    """The training labels."""
    evaluated: dict[str, Label]
    """`validation` and `test`. Nodes outside a part are unknown in it."""
    validation_shown: bool = False


def hold_out(graph: Graph, view: View, seed: int, shares: list[float]) -> HeldOutLabels:
    return unseen_by(view, *deal_labels(label_of(graph), seed, shares)[1:])


def unseen_by(view: View, validation: Label, test: Label) -> HeldOutLabels:
    training = label_of(view.graph)
    evaluated = {"validation": validation, "test": test}
    if not all(part.known.any() for part in evaluated.values()):
        raise InputError(
            f"{training.column!r} has too few nodes per class to split: merge its rare classes"
        )
    return HeldOutLabels(training, evaluated, view.validation is not None)
