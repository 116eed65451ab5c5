"""Combinations of attributes, which are measured like any other."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from evengraph.columns import Categorical, intersect, intersection_name
from evengraph.graph import Graph
from evengraph.metrics.rates import Rates
from evengraph.tasks.sheet import Sheet


def with_intersections(graph: Graph, intersections: Iterable[Sequence[str]]) -> Graph:
    """One is left out if the task has dropped a part of it, as the node task does the label."""
    attributes = dict(graph.attributes)
    for names in intersections:
        parts = [part for name in names if isinstance(part := attributes.get(name), Categorical)]
        if len(parts) == len(names):
            attributes[intersection_name(names)] = intersect(parts)
    return replace(graph, attributes=attributes)


def add_group_sizes(sheet: Sheet, graph: Graph, intersections: Iterable[Sequence[str]]) -> None:
    for name in map(intersection_name, intersections):
        if isinstance(groups := graph.attributes.get(name), Categorical):
            shares = Rates(groups.names, groups.sizes / groups.known.sum(), groups.sizes)
            sheet.section(attribute=name).add_rates("nodes", shares)
