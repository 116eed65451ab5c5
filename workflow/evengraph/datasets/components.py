"""Cut a graph down to its largest connected component, as many papers do."""

import numpy as np

from evengraph.graph import Graph, largest_component
from evengraph.settings import Settings


class Component(Settings):
    largest_component: bool = False
    """Keep only the largest connected component, ignoring direction."""


def chosen_component(graph: Graph, params: Component) -> Graph:
    """For graphs with one kind of node and of edge."""
    if not params.largest_component:
        return graph
    nodes = largest_component(graph.links)
    inside = np.isin(graph.edges[:, 0], nodes)
    note = f"Nodes outside the largest component dropped: {graph.n_nodes - len(nodes):,}."
    return Graph.build(
        graph.ids[nodes],
        np.searchsorted(nodes, graph.edges[inside]),
        weights=graph.weights[inside],
        directed=graph.directed,
        attributes={name: column.take(nodes) for name, column in graph.attributes.items()},
        features=None if graph.features is None else graph.features[nodes],
        label=graph.label and graph.label.take(nodes),
        outcome=graph.outcome and graph.outcome.take(nodes),
        notes=(*graph.notes, note),
    )
