"""Read ready-made lists of recommendations, and the held-out edges to judge lists by."""

import numpy as np
import pandas as pd

from evengraph.arrays import Bools, Ints
from evengraph.datasets.custom.lookup import NOT_FOUND, Lookup, named_column
from evengraph.datasets.custom.predictions import LABEL, SCORE, read_scores, read_yes_or_no
from evengraph.datasets.custom.read import TableSource, table_from
from evengraph.errors import InputError
from evengraph.graph import Graph, pair_keys
from evengraph.metrics.scored_embedding import NOBODY
from evengraph.metrics.ties import hashed_order

RANK = ("rank", "position")


def read_lists(source: TableSource, name: str, lookup: Lookup, length: int) -> Ints:
    """Return each node's list, best first. An id that the graph lacks leaves its place empty."""
    graph, table = lookup.graph, table_from(source, name, (*RANK, *SCORE))
    lookup.notes.extend(table.notes)
    rank, score = named_column(table, RANK), named_column(table, SCORE)
    if not (order_by := rank or score):
        raise InputError(
            f"{table.path} needs a column named rank (lowest first) or score (highest first). "
            f"It has: {', '.join(table.names)}."
        )
    ends = lookup.end_columns(table, [rank, score])
    pairs = lookup.pairs(ends)
    keys = read_scores(order_by, lookup) * (1 if rank else -1)
    rows = pd.DataFrame({"owner": ends[0].text, "pick": ends[1].text, "key": keys})
    ends[1].refuse(rows.duplicated(["owner", "pick"]), "is in this list twice. Keep one row.")
    tied = np.flatnonzero(rows.duplicated(["owner", "key"], keep=False))
    lots = np.zeros(len(rows), dtype=int)
    lots[tied[hashed_order(rows.iloc[tied, :2].to_numpy().tolist(), 0)]] = np.arange(len(tied))
    order = np.lexsort((lots, keys, pairs[:, 0]))
    owners, picks = pairs[order].T
    places = np.arange(len(owners)) - np.searchsorted(owners, owners)
    kept = (owners != NOT_FOUND) & (picks != NOT_FOUND) & (places < length)
    lists = np.full((graph.n_nodes, length), NOBODY, dtype=np.int32)
    lists[owners[kept], places[kept]] = picks[kept]
    if known := _are_edges(graph, pairs[order[kept]]).sum():
        lookup.notes.append(
            f"Recommendations in {table.path} that are edges already, kept: {known:,}."
        )
    if own := (owners == picks)[kept].sum():
        lookup.notes.append(f"Nodes that {table.path} recommends to themselves, kept: {own:,}.")
    if absent := (lists[graph.sides[0]] == NOBODY).all(axis=1).sum():
        lookup.notes.append(f"Nodes without a list in {table.path}, left out: {absent:,}.")
    return lists


def read_test_edges(source: TableSource, lookup: Lookup) -> Ints:
    """Return distinct arcs that are not in the graph. An undirected edge counts for both ends."""
    graph, table = lookup.graph, table_from(source, "the test edges given", lookup.ends or ())
    lookup.notes.extend(table.notes)
    if table.header_line and np.isin(table.header, graph.ids).any():
        table = table.without_header()
    if label := named_column(table, LABEL):
        label.refuse(~read_yes_or_no(label), "marks a non-edge. List true test edges only.")
    if lookup.ends and all(map(str.isdecimal, lookup.ends)):
        # The table is laid out like the edge list, whose columns were given by number.
        given = lookup.pairs((table.ids(lookup.ends[0]), table.ids(lookup.ends[1])))
    else:
        given = lookup.pairs(lookup.end_columns(table, [label]))
    found = given[(given != NOT_FOUND).all(axis=1)]
    new = found[~_are_edges(graph, found) & (found[:, 0] != found[:, 1])]
    both_ways = not (graph.directed or graph.bipartite)
    edges = np.unique(np.sort(new, axis=1) if both_ways else new, axis=0)
    if not len(edges):
        raise InputError(
            f"{table.path} has no new edge between the graph's nodes. "
            "Test edges must be left out of `edges`."
        )
    counts = {
        "with an end that is not in the graph": len(given) - len(found),
        "that are loops or in the graph already": len(found) - len(new),
        "that repeat another": len(new) - len(edges),
    }
    lookup.notes.extend(f"Test edges {what}, left out: {n:,}." for what, n in counts.items() if n)
    return np.vstack([edges, edges[:, ::-1]]) if both_ways else edges


def _are_edges(graph: Graph, pairs: Ints) -> Bools:
    asked, edges = (
        pair_keys(p, graph.n_nodes, ordered=graph.directed) for p in (pairs, graph.edges)
    )
    return np.isin(asked, edges)
