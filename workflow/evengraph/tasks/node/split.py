"""Choose the labels that a method may see. It sees every edge."""

from dataclasses import replace

import numpy as np

from evengraph.arrays import Bools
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


def take_share(label: Label, share: float, rng: np.random.Generator) -> Bools:
    """Choose that share of each class's labelled nodes, and at least one of them."""
    nodes = np.flatnonzero(label.known)
    nodes = nodes[stratified_order(label.codes[nodes], rng)]
    sizes = label.sizes
    # Rounding the running total keeps many small classes from all rounding the same way.
    quotas = np.maximum(np.diff(np.round(np.cumsum(sizes) * share), prepend=0), 1)
    places = np.arange(len(nodes)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    chosen = np.zeros(len(label.codes), dtype=bool)
    chosen[nodes[places < np.repeat(quotas, sizes)]] = True
    return chosen


def split(graph: Graph, seed: int, shares: list[float]) -> View:
    """`shares` are those of training, validation and test."""
    label = label_of(graph)
    training = take_share(label, shares[0] / sum(shares), stream(seed, "training labels"))
    # An attribute that is the label would give the held-out labels away.
    attributes = {name: a for name, a in graph.attributes.items() if name != label.column}
    return View(replace(graph, label=only(label, training), attributes=attributes), "node")
