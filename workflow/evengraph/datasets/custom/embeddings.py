"""Join a user's embedding to the graph's nodes, by id."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from evengraph.arrays import Bools, Floats
from evengraph.datasets.custom.lookup import NOT_FOUND, End, Lookup
from evengraph.datasets.custom.sides import examples
from evengraph.datasets.custom.vectors import VectorSource, read_vectors
from evengraph.errors import InputError


@dataclass(frozen=True, eq=False)
class Embedding:
    """Rows follow the graph's nodes."""

    vectors: Floats
    present: Bools
    unmatched: int
    """The number of vectors whose id is not in the graph."""


def read_embedding(
    name: str, source: VectorSource, item_source: VectorSource | None, lookup: Lookup
) -> Embedding:
    """On a two-sided graph `source` holds the users, and `item_source` the items."""
    graph = lookup.graph
    sources: dict[End, VectorSource] = {0: source}
    if item_source is not None:
        sources[1] = item_source
    parts = {end: read_vectors(given, name, lookup, end) for end, given in sources.items()}
    widths = [values.shape[1] for _, values in parts.values()]
    if widths[0] != widths[-1]:
        raise InputError(
            f"{name}: the users' vectors have {widths[0]} numbers, and the items' {widths[1]}."
        )
    vectors, present = np.zeros((graph.n_nodes, widths[0])), np.zeros(graph.n_nodes, dtype=bool)
    unmatched = 0
    for end, (ids, values) in parts.items():
        nodes = lookup.nodes(ids, end)
        found = nodes != NOT_FOUND
        vectors[nodes[found]], present[nodes[found]] = values[found], True
        unmatched += int((~found).sum())
        side = graph.sides[end]
        kind = ("users", "items")[end] if graph.bipartite else "nodes"
        lookup.notes.append(f"{name}: {found.sum():,} {kind} have a vector of {widths[0]} numbers.")
        if len(absent := pd.Index(graph.ids[side[~present[side]]])):
            lookup.notes.append(
                f"{name}: {kind} without a vector, left out: {len(absent):,} ({examples(absent)})."
            )
    return Embedding(vectors, present, unmatched)
