"""What every stage takes for granted about a graph, and a plug-in's loader might not deliver."""

from collections.abc import Iterator

import numpy as np

from evengraph.columns import UNKNOWN, Categorical, Continuous
from evengraph.graph import Graph, pair_keys


def flaws(graph: Graph) -> Iterator[str]:
    if not graph.n_edges:
        yield "has no edges"
    first, second = graph.edges.T
    ascending = (np.diff(pair_keys(graph.edges, graph.n_nodes, ordered=True)) > 0).all()
    if not (ascending and (first != second if graph.directed else first < second).all()):
        yield "has edges that are unsorted, repeated or loops: make it with Graph.build"
    columns = {**graph.attributes, **({graph.label.column: graph.label} if graph.label else {})}
    columns |= {graph.outcome.column: graph.outcome} if graph.outcome else {}
    for name, column in columns.items():
        if not isinstance(column, Categorical | Continuous):
            yield f"has a {type(column).__name__} as {name!r}: use Categorical.of or Continuous"
        elif len(column.known) != graph.n_nodes:
            yield f"has {graph.n_nodes:,} nodes, but {len(column.known):,} values of {name!r}"
        elif isinstance(column, Categorical) and not _names_all(column):
            yield f"has codes of {name!r} that name no group: use Categorical.of"


def _names_all(column: Categorical) -> bool:
    return bool(np.isin(column.codes, np.arange(UNKNOWN, len(column.names))).all())
