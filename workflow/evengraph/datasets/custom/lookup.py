"""Find the nodes of a loaded graph that another table names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from evengraph.arrays import Ints
from evengraph.datasets.custom.edges import USUAL_HEADERS, refuse_row_numbers
from evengraph.datasets.custom.sides import examples
from evengraph.datasets.custom.spelling import fold
from evengraph.datasets.custom.table import Column, Table
from evengraph.errors import InputError
from evengraph.graph import Graph

NOT_FOUND = -1
End = Literal[0, 1]
"""The users or the items of a two-sided graph. In other graphs both mean all nodes."""


@dataclass(frozen=True, eq=False)
class Lookup:
    """What the readers of embeddings and predictions share. It collects their notes."""

    graph: Graph
    ends: tuple[str, str] | None = None
    """The edge list's id columns, if they were named."""
    decimal: str | None = None
    missing: Sequence[str] = ()
    notes: list[str] = field(default_factory=list)

    def ids(self, end: End) -> pd.Index:
        return pd.Index(self.graph.ids[self.graph.sides[end]])

    def nodes(self, column: Column, end: End) -> Ints:
        """The node of each row, or NOT_FOUND. The ids that are not found are noted."""
        ids = self.ids(end)
        found = ids.get_indexer(column.text)
        strangers = pd.Index(column.text[found < 0].unique())
        if not len(found):
            raise InputError(f"{column.table.path} has no rows below its header. Export it again.")
        if (found < 0).all():
            raise InputError(
                f"No id in {column.where} ({examples(strangers)}) is in the graph "
                f"({examples(ids)}). Ids must match exactly."
            )
        if len(strangers):
            self.notes.append(
                f"Ids in {column.where} but not in the graph, left out: {len(strangers):,} "
                f"({examples(strangers)})."
            )
        return np.where(found < 0, NOT_FOUND, self.graph.sides[end][found])

    def every_node(self, column: Column, end: End) -> Ints:
        """The same, where no row may be left out."""
        nodes = self.nodes(column, end)
        column.refuse(nodes == NOT_FOUND, "is no id of the graph. Ids must match exactly, as text.")
        return nodes

    def pairs(self, ends: tuple[Column, Column]) -> Ints:
        return np.column_stack([self.nodes(ends[0], 0), self.nodes(ends[1], 1)])

    def end_columns(self, table: Table, taken: Iterable[Column | None]) -> tuple[Column, Column]:
        """The two ends of each row: named as in the edge list, or the first two not taken."""
        named = [self.ends, *USUAL_HEADERS]
        names = next((pair for pair in named if pair and all(map(table.has, pair))), None)
        if names:
            first, second = (table.ids(name) for name in names)
        else:
            free = free_columns(table, taken, 2)
            first, second = (table.ids(None, at, "source") for at in free[:2])
            refuse_row_numbers(first, len(free))
            if fold(first.name).startswith("item") and fold(second.name).startswith("user"):
                raise InputError(
                    f"{table.path} has its items before its users. Swap the columns, or name "
                    "them with `source` and `target`."
                )
        self.notes.append(f"Rows of {table.path} lead from {first.name!r} to {second.name!r}.")
        return first, second


def named_column(table: Table, names: Iterable[str]) -> Column | None:
    """The one column that has any of these names."""
    found = [table.column(name) for name in names if table.has(name)]
    if len(found) > 1:
        raise InputError(
            f"{table.path} has both {found[0].name!r} and {found[1].name!r}. Keep one."
        )
    return found[0] if found else None


def free_columns(table: Table, taken: Iterable[Column | None], count: int) -> list[int]:
    """At least `count` of them."""
    used = {column.position for column in taken if column}
    free = [position for position in range(len(table.header)) if position not in used]
    if len(free) < count:
        raise InputError(
            f"{table.path} needs {count} columns of ids, among: {', '.join(table.names)}."
        )
    return free
