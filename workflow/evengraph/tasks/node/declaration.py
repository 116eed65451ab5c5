"""Node classification: its options, and the labels that it can't split."""

from typing import Annotated, Any

from pydantic import Field

from evengraph.config_types import Share, one_of, shares_of
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.methods.declaration import Method
from evengraph.settings import Settings
from evengraph.tasks.declaration import StageSettings, Task
from evengraph.tasks.node.hold_out import hold_out
from evengraph.tasks.node.split import split
from evengraph.tasks.split_file import LabelSplitFile, read_by
from evengraph.traits import Traits

PROPAGATION_NODES = 5_000
"""Its kernel holds all pairs."""


class LabelSplit(Settings):
    label_split: Annotated[
        tuple[Share, Share, Share], shares_of("training", "validation", "test")
    ] = (0.5, 0.25, 0.25)


class NodeOptions(LabelSplit):
    label_split_from: LabelSplitFile | None = None
    labels_per_class: int | None = Field(None, ge=1, strict=True)
    epoch_labels: Annotated[str, one_of("part", ("training", "validation"))] = "training"
    node_classifier: Annotated[str, one_of("classifier", ("logistic", "propagation"))] = "logistic"


def _stages(options: NodeOptions, protect: tuple[str, ...]) -> StageSettings:
    given = read_by("evengraph.tasks.node.given", options.label_split_from)
    shares = {"shares": options.label_split} | given
    shown = {
        "per_class": options.labels_per_class,
        "show_validation": options.epoch_labels == "validation",
    }
    return {
        "split": shares | shown,
        "hold_out": shares,
        "predict": {"classifier": options.node_classifier},
    }


def _obstacle(options: NodeOptions, traits: Traits, graph: Graph | None) -> str | None:
    if traits.label is None:
        return "the dataset has no labels"
    _refuse_what_does_not_apply(options, traits)
    if graph and not options.label_split_from:
        shares = list(options.label_split)
        try:
            hold_out(graph, split(graph, 0, shares), 0, shares)
        except InputError as error:
            return str(error)
    return None


def _refuse_what_does_not_apply(options: NodeOptions, traits: Traits) -> None:
    most = round(options.label_split[0] * traits.nodes)
    if options.labels_per_class and options.labels_per_class * traits.classes > most:
        raise InputError(
            f"labels_per_class asks for {options.labels_per_class:,} in each of {traits.classes} "
            f"classes, and label_split leaves at most {most:,} for training."
        )
    if options.node_classifier == "propagation" and traits.nodes > PROPAGATION_NODES:
        raise InputError(
            f"`node_classifier: propagation` compares all pairs, and is limited to "
            f"{PROPAGATION_NODES:,} nodes; this graph has {traits.nodes:,}."
        )


def _objection(options: NodeOptions, method: Method[Any], params: Settings) -> str | None:
    learns = method.supports.learns_labels
    if options.epoch_labels == "validation" and not learns:
        return f"{method.id} chooses no epoch by labels, so `epoch_labels` does not apply"
    if options.node_classifier != "logistic" and learns:
        return f"{method.id} has its own classifier, so `node_classifier` does not apply"
    return None


TASK = Task(
    id="node", options=NodeOptions, stages=_stages, obstacle=_obstacle, objection=_objection
)
