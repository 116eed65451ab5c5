"""What planning needs to know about a graph, without the graph."""

from typing import Literal, Self

import numpy as np

from evengraph.arrays import Bools
from evengraph.columns import Attribute, Categorical
from evengraph.graph import Graph
from evengraph.settings import Settings

Side = Literal["all", "users", "items"]


class AttributeTraits(Settings):
    groups: int | None
    """None for a continuous attribute."""
    missing: bool = False
    """Whether any node of its side lacks a value."""
    side: Side = "all"
    """On a two-sided graph, the one side that carries it."""


class Traits(Settings):
    nodes: int
    edges: int
    """Both counts serve limits and resource estimates. For a generated graph, the expectation."""
    attributes: dict[str, AttributeTraits] = {}
    label: str | None = None
    """The label's column. If an attribute has that name, the two are the same thing."""
    classes: int = 0
    outcome: str | None = None
    """The column to predict in regression. Like the label, it may be an attribute too."""
    features: Literal["none", "complete", "incomplete"] = "none"
    directed: bool = False
    weighted: bool = False
    bipartite: bool = False
    triples: bool = False
    loops: bool = False

    def target(self, task: str) -> str | None:
        """The column that the task predicts. No method is shown it as an attribute."""
        return {"node": self.label, "regression": self.outcome}.get(task)

    @classmethod
    def of(cls, graph: Graph) -> Self:
        features: Literal["none", "complete", "incomplete"] = "none"
        if graph.features is not None:
            features = "incomplete" if graph.complete_features is None else "complete"
        return cls(
            nodes=graph.n_nodes,
            edges=graph.n_edges,
            attributes={name: _describe(graph, a) for name, a in graph.attributes.items()},
            label=graph.label.column if graph.label else None,
            classes=len(graph.label.names) if graph.label else 0,
            outcome=graph.outcome.column if graph.outcome else None,
            features=features,
            directed=graph.directed,
            weighted=graph.weighted,
            bipartite=graph.bipartite,
            triples=graph.triples is not None,
            loops=graph.loops is not None,
        )


def side_of(graph: Graph, attribute: Attribute) -> Side:
    """Say which nodes carry the attribute: all, or one side of a two-sided graph."""
    if graph.is_item is None:
        return "all"
    if not attribute.known[graph.is_item].any():
        return "users"
    return "all" if attribute.known[~graph.is_item].any() else "items"


def lacks_value(graph: Graph, attribute: Attribute) -> Bools:
    """Mark the nodes that have no value although their side carries the attribute."""
    side = side_of(graph, attribute)
    carries = True if side == "all" else graph.is_item == (side == "items")
    return np.asarray(~attribute.known & carries)


def count_unknown(graph: Graph, attribute: Attribute) -> int:
    return int(lacks_value(graph, attribute).sum())


def _describe(graph: Graph, attribute: Attribute) -> AttributeTraits:
    return AttributeTraits(
        groups=len(attribute.names) if isinstance(attribute, Categorical) else None,
        missing=count_unknown(graph, attribute) > 0,
        side=side_of(graph, attribute),
    )


def recommendable_attributes(graph: Graph) -> dict[str, Categorical]:
    """The categorical attributes, without those that only users have."""
    return {
        name: attribute
        for name, attribute in graph.attributes.items()
        if isinstance(attribute, Categorical) and side_of(graph, attribute) != "users"
    }
