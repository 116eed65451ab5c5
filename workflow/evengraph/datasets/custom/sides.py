"""Join the ids of an edge list with those of a node table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from evengraph.arrays import Ints
from evengraph.datasets.custom.table import Column
from evengraph.errors import InputError


@dataclass(frozen=True, eq=False)
class Side:
    """The nodes, the users or the items: first the rows of their table, then any others."""

    ids: pd.Index
    listed: Column | None
    """The id column of their table."""
    ends: Ints
    """For each end column, the position in `ids` of each of its rows."""
    notes: tuple[str, ...]


def join_ids(ends: Sequence[Column], listed: Column | None) -> Side:
    columns = [listed, *ends] if listed else ends
    codes, ids = pd.factorize(pd.concat([column.text for column in columns]))
    n_listed = len(listed.text) if listed else 0
    positions = np.reshape(codes[n_listed:], (len(ends), -1))
    notes = []
    if listed:
        unlisted, edges = ids[n_listed:], ends[0].table.path
        if positions.min() >= n_listed:
            raise InputError(
                f"No id in {edges} ({examples(unlisted)}) is in {listed.where} "
                f"({examples(ids[:n_listed])}). Ids must match exactly. If these are the wrong "
                "columns, name the right ones with `source`, `target`, `id` or `item_id`."
            )
        unused = ids[:n_listed][np.bincount(positions.ravel(), minlength=len(ids))[:n_listed] == 0]
        for only, here, there in (
            (unlisted, edges, listed.table.path),
            (unused, listed.table.path, edges),
        ):
            if len(only) and here != there:
                notes.append(
                    f"Ids in {here} but not in {there}, kept: {len(only):,} ({examples(only)})."
                )
    return Side(ids, listed, positions, tuple(notes))


def examples(ids: pd.Index) -> str:
    return ", ".join(map(repr, ids.sort_values()[:3])) + (", …" if len(ids) > 3 else "")
