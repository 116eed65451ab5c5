"""Read GraphML and GML as an edge table and a node table."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from evengraph.datasets.custom.files import format_of, read_bytes, read_text, reading
from evengraph.datasets.custom.limits import check_size
from evengraph.datasets.custom.table import Table, as_text


class Network(NamedTuple):
    edges: Table
    nodes: Table
    directed: bool


def is_network(path: str) -> bool:
    return format_of(path) in (".graphml", ".gml")


def read_network(path: str) -> Network:
    import networkx as nx

    if format_of(path) == ".gml":
        # Without this flag NetworkX refuses repeated edges, which we merge and count.
        text = re.sub(r"(?m)^\s*graph\s*\[", "graph [ multigraph 1 ", read_text(path), count=1)
        with reading(path, "GML"):
            graph = nx.parse_gml(text, label=None)
            labels = {node: as_text(label) for node, label in graph.nodes(data="label")}
        # GML's own ids are only positions, so the labels are the ids if they can be.
        ids = labels if len(set(labels.values()) - {""}) == len(graph) else {n: n for n in graph}
    else:
        with reading(path, "GraphML"):
            graph = nx.read_graphml(io.BytesIO(read_bytes(path)), force_multigraph=True)
        ids = {node: node for node in graph}
    return network_tables(path, graph, ids)


def network_tables(path: str, graph: Any, ids: Mapping[Any, Any]) -> Network:
    """Tabulate a NetworkX graph, with `ids` naming its nodes."""
    edge_default, node_default = (graph.graph.get(f"{of}_default", {}) for of in ("edge", "node"))
    edges = [((ids[u], ids[v]), edge_default | data) for u, v, data in graph.edges(data=True)]
    nodes = [((ids[node],), node_default | data) for node, data in graph.nodes(data=True)]
    return Network(
        _tabulate(path, "edge", ("source", "target"), edges),
        _tabulate(path, "node", ("id",), nodes),
        graph.is_directed(),
    )


def _tabulate(
    path: str,
    unit: str,
    id_names: tuple[str, ...],
    records: Sequence[tuple[tuple[Any, ...], Mapping[str, Any]]],
) -> Table:
    keys = sorted({key for _, data in records for key in data})
    header = (*id_names, *keys)
    check_size(path, len(records) * len(header), "cells")
    rows = [tuple(map(as_text, (*ids, *map(data.get, keys)))) for ids, data in records]
    cells = np.array(rows, dtype=object).reshape(-1, len(header))
    return Table(path, header, cells, np.arange(len(rows)) + 1, unit)
