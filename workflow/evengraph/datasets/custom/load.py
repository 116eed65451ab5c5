"""Build a graph from a user's own files."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from evengraph.datasets.custom.edges import read_edge_table, read_edges
from evengraph.datasets.custom.limits import check_size
from evengraph.datasets.custom.networks import Network, is_network, read_network
from evengraph.datasets.custom.nodes import NodeColumns
from evengraph.datasets.custom.read import read_table
from evengraph.datasets.custom.sides import join_ids
from evengraph.datasets.custom.spec import CustomDataset
from evengraph.datasets.custom.spelling import fold
from evengraph.datasets.custom.table import Column, Table
from evengraph.errors import InputError
from evengraph.graph import Graph


def load_custom(
    spec: CustomDataset, tables: Mapping[str, Table] | None = None, network: Network | None = None
) -> Graph:
    """Read the files that `spec` names. Whatever is changed on the way is in the graph's notes.

    For data in memory, `tables` stand in for the files of their names, and `network` for the edges.
    """
    tables = tables or {}
    network = read_network(spec.edges) if is_network(spec.edges) else network
    notes = _check_network(network, spec) if network else []
    nodes = _read_node_ids(spec.nodes, spec.id, "id", spec, tables)
    items = _read_node_ids(spec.items, spec.item_id, "item_id", spec, tables)
    if network and not nodes:
        nodes = network.nodes.unique_ids(None)
    edge_table = network.edges if network else tables.get(spec.edges) or read_edge_table(spec)
    edges = read_edges(edge_table, spec, [nodes, items])
    if spec.bipartite:
        sides = [join_ids([edges.source], nodes), join_ids([edges.target], items)]
        pairs = np.column_stack([sides[0].ends[0], sides[1].ends[0] + len(sides[0].ids)])
    else:
        sides = [join_ids([edges.source, edges.target], nodes)]
        pairs = sides[0].ends.T
    ids = [node for side in sides for node in side.ids.tolist()]
    check_size(spec.edges, len(ids) * max(map(len, ids)), "id characters (nodes × longest id)")

    columns = NodeColumns(sides, spec)
    attributes = columns.attributes()
    label, features = columns.label(attributes), columns.features()
    outcome = columns.outcome(attributes)
    notes += edges.notes
    for side in sides:
        notes += (side.listed.table.notes if side.listed else ()) + side.notes
    graph = Graph.build(
        np.array(ids),
        pairs,
        weights=edges.weights,
        directed=spec.directed,
        is_item=np.arange(len(ids)) >= len(sides[0].ids) if spec.bipartite else None,
        attributes=attributes,
        features=features,
        label=label,
        outcome=outcome,
        notes=(*notes, *columns.notes),
    )
    if not graph.n_edges:
        raise InputError(
            f"{spec.edges} has no edges but self-loops and those of weight 0. Check `source`, "
            "`target` and `weight`, or set `bipartite: true` if the two ends are different kinds."
        )
    if isolated := graph.n_nodes - len(np.unique(graph.edges)):
        return replace(graph, notes=(*graph.notes, f"Nodes with no edge, kept: {isolated:,}."))
    return graph


def _read_node_ids(
    path: str | None, name: str | None, key: str, spec: CustomDataset, tables: Mapping[str, Table]
) -> Column | None:
    if path is None:
        return None
    expected = (*spec.columns, name or "")
    table = tables.get(path) or (
        read_network(path).nodes if is_network(path) else read_table(path, filter(None, expected))
    )
    if not len(table.cells):
        raise InputError(f"{path} has no rows below its header. Export it again.")
    ids = table.unique_ids(name, key)
    # A sum has nothing under the text columns, which tells it from a node of that name.
    if fold(ids.text.iloc[-1]).rstrip(":") in ("total", "totals", "sum") and "" in table.cells[-1]:
        ids.refuse(table.lines == table.lines[-1], "looks like a row of totals. Remove it.")
    return ids


def _check_network(network: Network, spec: CustomDataset) -> list[str]:
    if spec.bipartite:
        raise InputError(
            f"{spec.edges} does not say which end of an edge is the user. "
            "Give a two-sided graph as tables."
        )
    if spec.directed and not network.directed:
        raise InputError(f"{spec.edges} holds an undirected graph. Remove `directed`.")
    if network.directed and not spec.directed:
        return [f"The directions in {spec.edges} were dropped. `directed: true` keeps them."]
    return []
