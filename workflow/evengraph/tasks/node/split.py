"""Choose the labels that a method may see. It sees every edge."""

from dataclasses import replace

import numpy as np

from evengraph.arrays import Bools, Ints
from evengraph.columns import UNKNOWN, Label
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.randomness import stratified_order, stream


def label_of(graph: Graph) -> Label:
    if graph.label is None:
        raise InputError("The node task needs a dataset with labels.")
    return graph.label


def only(label: Label, nodes: Bools) -> Label:
    return replace(label, codes=np.where(nodes, label.codes, UNKNOWN))


def take_quotas(label: Label, quotas: Ints, rng: np.random.Generator) -> Bools:
    """Choose up to that many of each class's labelled nodes."""
    nodes, sizes = np.flatnonzero(label.known), label.sizes
    nodes = nodes[stratified_order(label.codes[nodes], rng)]
    places = np.arange(len(nodes)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    chosen = np.zeros(len(label.codes), dtype=bool)
    chosen[nodes[places < np.repeat(quotas, sizes)]] = True
    return chosen


def take_share(label: Label, share: float, rng: np.random.Generator) -> Bools:
    """Choose that share of each class's labelled nodes, and at least one of them."""
    # Rounding the running total keeps many small classes from all rounding the same way.
    quotas = np.maximum(np.diff(np.round(np.cumsum(label.sizes) * share), prepend=0), 1)
    return take_quotas(label, quotas.astype(int), rng)


def deal_labels(label: Label, seed: int, shares: list[float]) -> tuple[Label, Label, Label]:
    """`shares` are those of training, validation and test."""
    training = take_share(label, shares[0] / sum(shares), stream(seed, "training labels"))
    unseen = only(label, ~training)
    test = take_share(unseen, shares[2] / sum(shares[1:]), stream(seed, "held-out labels"))
    return only(label, training), only(unseen, ~test), only(unseen, test)


def split(
    graph: Graph,
    seed: int,
    shares: list[float],
    per_class: int | None = None,
    show_validation: bool = False,
) -> View:
    training, validation, _ = deal_labels(label_of(graph), seed, shares)
    return view_with(graph, training, validation, seed, per_class, show_validation)


def view_with(
    graph: Graph,
    training: Label,
    validation: Label,
    seed: int,
    per_class: int | None = None,
    show_validation: bool = False,
) -> View:
    """Training labels beyond `per_class` go unused, so the other two parts stay as they are."""
    if per_class:
        quotas = np.full(len(training.names), per_class)
        training = only(training, take_quotas(training, quotas, stream(seed, "labels per class")))
    # An attribute that is the label would give the held-out labels away.
    attributes = {name: a for name, a in graph.attributes.items() if name != training.column}
    seen = replace(graph, label=training, attributes=attributes)
    return View(seen, "node", validation=validation if show_validation else None)
