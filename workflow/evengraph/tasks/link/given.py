"""Split the edges as a user's table says: by their parts, or by time."""

from typing import Any

import numpy as np

from evengraph.arrays import Ints
from evengraph.datasets.custom.edges import read_edges
from evengraph.datasets.custom.lookup import Lookup
from evengraph.datasets.custom.parts import NO_PART, parts_by_time, read_parts, read_times
from evengraph.datasets.custom.read import read_table
from evengraph.datasets.custom.spec import CustomDataset
from evengraph.datasets.custom.table import Column
from evengraph.errors import InputError
from evengraph.graph import Graph, pair_keys
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.tasks.link.hold_out import HeldOutLinks, with_negatives
from evengraph.tasks.link.split import deal_edges
from evengraph.tasks.split_file import EdgeSplitFile
from evengraph.tasks.whole_graph import whole_view

PARTS = ("train", "classifier", "validation", "test")


def split(graph: Graph, seed: int, shares: list[float], given: dict[str, Any]) -> View:
    return whole_view(graph.keep_edges(edge_parts(graph, seed, shares, given) == 0), "link")


def hold_out(
    graph: Graph, view: View, seed: int, shares: list[float], given: dict[str, Any], **sampling: Any
) -> HeldOutLinks:
    parts = edge_parts(graph, seed, shares, given)
    training, classifier, validation, test = (graph.edges[parts == part] for part in range(4))
    learnt = classifier if len(classifier) else training
    return with_negatives(graph, view.graph, learnt, validation, test, seed, **sampling)


def edge_parts(graph: Graph, seed: int, shares: list[float], given: dict[str, Any]) -> Ints:
    """Give each edge the number of its part. Opposite arcs stay together, or one would leak."""
    table = EdgeSplitFile(**given)
    pairs, pair_of_edge = np.unique(pair_keys(graph.edges, graph.n_nodes), return_inverse=True)
    column, rows, pair_of_row = _rows(table, graph, pairs)
    if table.time:
        times, first = read_times(column, table.decimal), np.full(len(pairs), np.inf)
        column.refuse(np.isnan(times), "is no time. Fill it in.")
        np.minimum.at(first, pair_of_row, times[rows])
        return parts_by_time(first, shares, column.where)[pair_of_edge]
    named, of_pair = read_parts(column, PARTS), np.empty(len(pairs), dtype=int)
    column.refuse(named == NO_PART, "is no part. Fill it in.")
    of_pair[pair_of_row] = named[rows]
    torn = np.isin(np.arange(len(named)), rows[of_pair[pair_of_row] != named[rows]])
    column.refuse(
        torn, "differs from another row of the same two nodes, which would give the answer away."
    )
    parts = _fill_absent_parts(of_pair[pair_of_edge], graph, seed, shares)
    for number, name in enumerate(PARTS):
        if shares[number] and number not in parts:
            raise InputError(f"{column.where} leaves no edge for the {name} part.")
    return parts


def _rows(table: EdgeSplitFile, graph: Graph, pairs: Ints) -> tuple[Column, Ints, Ints]:
    """The column, its rows that aren't loops, and the position of each of those in `pairs`."""
    rows = read_table(table.file, filter(None, (table.column, table.source, table.target)))
    if table.column.isdigit():  # Only then may the first row be an edge.
        keys = table.model_dump(include={"source", "target", "header"})
        spec = CustomDataset(edges=table.file, bipartite=graph.bipartite, **keys)
        rows = read_edges(rows, spec, [None, None]).source.table
    column, lookup = rows.column(table.column), Lookup(graph)
    named = table.source and table.target and (rows.ids(table.source), rows.ids(table.target))
    sources, targets = named or lookup.end_columns(rows, [column])
    ends = np.column_stack([lookup.every_node(sources, 0), lookup.every_node(targets, 1)])
    found, loops = pair_keys(ends, graph.n_nodes), ends[:, 0] == ends[:, 1]
    sources.refuse(~loops & ~np.isin(found, pairs), "starts a pair that is no edge.")
    if len(unlisted := np.setdiff1d(pairs, found)):
        first, second = (str(graph.ids[end]) for end in divmod(unlisted[0], graph.n_nodes))
        raise InputError(
            f"{table.file} lacks {len(unlisted):,} of the graph's edges, such as {first!r} to "
            f"{second!r}. Every edge needs a row."
        )
    return column, np.flatnonzero(~loops), np.searchsorted(pairs, found[~loops])


def _fill_absent_parts(parts: Ints, graph: Graph, seed: int, shares: list[float]) -> Ints:
    """The classifier's and the validation edges, if the table has none, come from training."""
    wanted = [0 if part and part in parts else share for part, share in enumerate(shares[:3])]
    rng, training = stream(seed, "training edges"), parts == 0
    filled = parts.copy()
    filled[training] = deal_edges(graph.edges[training], graph.n_nodes, wanted, rng)
    return filled
