"""Build a graph from Python objects, through the same reader as files."""

from collections.abc import Iterable
from os import PathLike, fspath
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

from evengraph.datasets.custom.load import load_custom
from evengraph.datasets.custom.networks import Network, network_tables
from evengraph.datasets.custom.read import TableSource, frame_table, table_from
from evengraph.datasets.custom.spec import CustomDataset
from evengraph.errors import InputError
from evengraph.graph import Graph

EdgeSource: TypeAlias = TableSource | nx.Graph | sparse.sparray | sparse.spmatrix


def load_graph(
    edges: EdgeSource,
    nodes: TableSource | None = None,
    items: TableSource | None = None,
    *,
    ids: Iterable[object] | None = None,
    item_ids: Iterable[object] | None = None,
    **keys: object,
) -> Graph:
    """Read a graph from files, pandas tables, a NetworkX graph or a SciPy sparse matrix.

    A matrix needs `ids`, which name its rows; with `item_ids` for its columns it is two-sided.
    `keys` are those of a custom dataset, such as `sensitive`, `directed` and `weight`.
    """
    given = {"edges": edges, "nodes": nodes, "items": items}
    network = None
    if sparse.issparse(edges):
        keys = {"bipartite": item_ids is not None, "weight": "weight"} | keys
        given["edges"], sides = _matrix_frames(edges, ids, item_ids, bool(keys.get("directed")))
        given |= {key: side for key, side in sides.items() if given[key] is None}
    elif ids is not None or item_ids is not None:
        raise InputError("`ids` and `item_ids` name the rows and columns of a sparse matrix only.")
    elif isinstance(edges, nx.Graph):
        keys = {"directed": edges.is_directed()} | keys
        network = _network(edges)
    paths, tables = {}, {}
    for key, source in given.items():
        if isinstance(source, str | PathLike):
            paths[key] = fspath(source)
        elif source is not None:
            paths[key] = name = f"the {key} given"
            tables[name] = network.edges if key == "edges" and network else table_from(source, name)
    return load_custom(CustomDataset.parse(keys | paths, "load_graph"), tables, network)


def plain_list(values: Any) -> list[Any]:
    """The elements of an array or a tensor print differently from Python's own numbers."""
    return values.tolist() if hasattr(values, "tolist") else list(values)


def _network(graph: nx.Graph) -> Network:
    # A vector on a node is no column of a table.
    flat = nx.MultiDiGraph() if graph.is_directed() else nx.MultiGraph()
    flat.add_nodes_from((node, _scalars(data)) for node, data in graph.nodes(data=True))
    flat.add_edges_from((u, v, _scalars(data)) for u, v, data in graph.edges(data=True))
    return network_tables("the graph given", flat, {node: node for node in graph})


def _scalars(data: dict[Any, Any]) -> dict[str, Any]:
    return {str(key): value for key, value in data.items() if np.isscalar(value)}


def _matrix_frames(
    matrix: Any, ids: Iterable[object] | None, item_ids: Iterable[object] | None, directed: bool
) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
    """The edges, and the tables of ids that keep the nodes without one."""
    if ids is None:
        raise InputError("A matrix needs `ids`: the id of each row, such as range(n).")
    named = {"nodes": ids} | ({} if item_ids is None else {"items": item_ids})
    sides = {
        key: pd.DataFrame({"id": pd.Series(plain_list(values), dtype=object)})
        for key, values in named.items()
    }
    for key, side in sides.items():
        frame_table(f"the ids of the {key}", side).unique_ids(None)
    rows, columns = (side["id"].to_numpy() for side in (sides["nodes"], [*sides.values()][-1]))
    if matrix.shape != (len(rows), len(columns)):
        raise InputError(
            f"The matrix has shape {matrix.shape}, but the ids name {len(rows):,} rows and "
            f"{len(columns):,} columns. Give `item_ids` if the columns are items."
        )
    entries = sparse.csr_array(matrix, dtype=float)
    if item_ids is None and not directed:
        if (entries != entries.T).nnz:
            raise InputError("The matrix is not symmetric. Make it so, or set `directed: true`.")
        entries = sparse.triu(entries)
    entries = entries.tocoo()
    edges = {"source": rows[entries.row], "target": columns[entries.col], "weight": entries.data}
    return pd.DataFrame(edges), sides
