"""What the page knows of a graph. Users' names are values, never keys, so they keep their order."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from evengraph.columns import Attribute, Categorical
from evengraph.graph import Graph
from evengraph.metrics.communities import communities
from evengraph.metrics.description import AttributeDescription, describe
from evengraph.metrics.structure import mixing_counts, structure
from evengraph.randomness import stream
from evengraph.report.layout import spring_layout

MIXED_GROUPS = 20
"""The mixing matrix shows the largest groups only."""


def graph_data(whole: Graph, drawn: Graph) -> dict[str, Any]:
    """Summarise `whole`, and lay out `drawn`: the same nodes, with the edges that were embedded."""
    community = communities(drawn)
    centres = stream(0, "community centres").normal(size=(community.max() + 1, 2))
    return {
        "summary": _summary(replace(whole, attributes=drawn.attributes)),
        "ids": drawn.ids.tolist(),
        "users": len(drawn.sides[0]),
        "directed": drawn.directed,
        "twoSided": drawn.bipartite,
        "attributes": [_column(name, column) for name, column in drawn.attributes.items()],
        "starts": drawn.links.indptr.astype(np.int32),
        "neighbours": drawn.links.indices.astype(np.int32),
        "community": community.astype(np.int32),
        "layout": spring_layout(drawn.links, centres[community]),
        "shuffled": stream(0, "drawn sample").permutation(drawn.n_nodes).astype(np.int32),
    }


def _column(name: str, attribute: Attribute) -> dict[str, Any]:
    if isinstance(attribute, Categorical):
        return {"name": name, "groups": attribute.names, "codes": attribute.codes.astype(np.int32)}
    return {"name": name, "values": attribute.values.astype(float)}


def _summary(graph: Graph) -> dict[str, Any]:
    described = describe(graph).attributes
    return asdict(structure(graph)) | {
        "nodes": graph.n_nodes,
        "edges": graph.n_edges,
        "weighted": graph.weighted,
        "notes": graph.notes,
        "nodesByDegree": np.bincount(graph.degrees).astype(np.int32),
        "attributes": [
            _mixing(graph, attribute, described[name])
            for name, attribute in graph.attributes.items()
        ],
    }


def _mixing(graph: Graph, attribute: Attribute, described: AttributeDescription) -> dict[str, Any]:
    mixing = {"unknown": described.unknown, "r": described.r, "whyNoR": described.why_no_r}
    if not isinstance(attribute, Categorical):
        return mixing
    largest = np.sort(np.argsort(-attribute.sizes, kind="stable")[:MIXED_GROUPS])
    return mixing | {
        "sizes": attribute.sizes.tolist(),
        "mixed": largest.tolist(),
        "matrix": mixing_counts(graph, attribute)[largest][:, largest].toarray().tolist(),
    }
