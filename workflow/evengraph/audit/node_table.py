"""Lay the scores of nodes out as one long table."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from evengraph.arrays import Floats, Ints
from evengraph.audit.lists import against_population, population_shares
from evengraph.graph import Graph
from evengraph.traits import recommendable_attributes

TEXT = "string[pyarrow]"
COLUMNS = {
    "embedding": TEXT,
    "node": TEXT,
    "score": TEXT,
    "k": "int64",
    "attribute": TEXT,
    "group": TEXT,
    "value": "float64",
    "value_population": "float64",
    "side": TEXT,
}


def score_blocks(
    name: str,
    graph: Graph,
    targets: Ints,
    individual: Mapping[int, Floats],
    group: Mapping[str, Floats],
    list_lengths: Sequence[int],
) -> Iterator[pd.DataFrame]:
    """Every node gets its rows, with a null where it has no score. Items have no group score."""
    sides = None if graph.is_item is None else np.where(graph.is_item, "item", "user")
    nodes = pd.DataFrame({"embedding": name, "node": graph.ids, "side": sides}, dtype=TEXT)
    for hops, values in individual.items():
        yield _typed(nodes.assign(score="individual", k=hops, value=values))
    owners = graph.sides[0]
    listed = nodes.iloc[owners].assign(score="group")
    for column, attribute in recommendable_attributes(graph).items():
        for k, equal in zip(list_lengths, group[column], strict=True):
            population = against_population(targets, attribute, equal)
            for code in np.flatnonzero(population_shares(targets, attribute)):
                block = listed.assign(k=k, attribute=column, group=attribute.names[code])
                yield _typed(
                    block.assign(
                        value=equal[owners, code], value_population=population[owners, code]
                    )
                )


def node_table(blocks: Sequence[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(blocks, ignore_index=True) if blocks else _typed(pd.DataFrame())


def _typed(block: pd.DataFrame) -> pd.DataFrame:
    return block.reindex(columns=list(COLUMNS)).astype(COLUMNS)
