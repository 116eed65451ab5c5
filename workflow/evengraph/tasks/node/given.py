"""Split the labels as a user's table says: by their parts, or by time."""

from typing import Any

import numpy as np

from evengraph.columns import Label
from evengraph.datasets.custom.lookup import End, Lookup
from evengraph.datasets.custom.parts import NO_PART, parts_by_time, read_parts, read_times
from evengraph.datasets.custom.predictions import id_column
from evengraph.datasets.custom.read import read_table
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.tasks.node.hold_out import HeldOutLabels, unseen_by
from evengraph.tasks.node.split import label_of, only, take_share, view_with
from evengraph.tasks.split_file import LabelSplitFile

PARTS = ("train", "validation", "test")


def split(
    graph: Graph, seed: int, shares: list[float], given: dict[str, Any], **shown: Any
) -> View:
    training, validation, _ = label_parts(graph, seed, shares, given)
    return view_with(graph, training, validation, seed, **shown)


def hold_out(
    graph: Graph, view: View, seed: int, shares: list[float], given: dict[str, Any]
) -> HeldOutLabels:
    return unseen_by(view, *label_parts(graph, seed, shares, given)[1:])


def label_parts(graph: Graph, seed: int, shares: list[float], given: dict[str, Any]) -> list[Label]:
    """Training, validation and test. A node with no row, or an empty cell, is in none."""
    table, label = LabelSplitFile(**given), label_of(graph)
    rows = read_table(table.file, filter(None, (table.column, table.id)))
    column, parts = rows.column(table.column), np.full(graph.n_nodes, NO_PART)
    ids = rows.unique_ids(table.id) if table.id else id_column(rows, [column])
    nodes = Lookup(graph).every_node(ids, _labelled_side(graph, table.file))
    if table.time:
        times = read_times(column, table.decimal)
        used = label.known[nodes] & ~np.isnan(times)
        parts[nodes[used]] = parts_by_time(times[used], shares, column.where)
    else:
        parts[nodes] = read_parts(column, PARTS)
    if not label.known[parts == 1].any():
        kept = shares[0] / sum(shares[:2])
        training = take_share(only(label, parts == 0), kept, stream(seed, "training labels"))
        parts[(parts == 0) & ~training] = 1
    dealt = [only(label, parts == part) for part in range(len(PARTS))]
    for name, part in zip(PARTS, dealt, strict=True):
        if not part.known.any():
            raise InputError(f"{column.where} leaves no labelled node for the {name} part.")
    for code in np.flatnonzero((dealt[0].sizes == 0) & (label.sizes > 0)):
        raise InputError(f"{column.where} gives training no node of class {label.names[code]!r}.")
    return dealt


def _labelled_side(graph: Graph, file: str) -> End:
    users, items = (label_of(graph).known[side].any() for side in graph.sides)
    if graph.bipartite and users and items:
        raise InputError(f"Users and items both have labels, so an id in {file} may mean either.")
    return 0 if users else 1
