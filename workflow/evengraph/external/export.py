"""Write a training view as plain files. No held-out edge or label is in them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from evengraph.arrays import Ints
from evengraph.columns import Attribute, Continuous
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.storage import FORMAT_KEY, FORMAT_VERSION, write_text
from evengraph.tasks.link.hold_out import HeldOutLinks
from evengraph.user_outputs import write_data


def write_view(view: View, folder: Path, about: dict[str, Any]) -> None:
    graph = view.graph
    tables = {"edges": _pairs(graph, graph.edges).assign(weight=graph.weights)}
    for prefix, nodes in zip(("", "item_")[: 1 + graph.bipartite], graph.sides, strict=False):
        tables |= {prefix + name: table for name, table in _node_tables(view, nodes)}
    for name, table in tables.items():
        write_data(table, folder / f"{name}.csv")
    label = graph.label
    facts = {
        FORMAT_KEY: FORMAT_VERSION,
        "task": view.task,
        "directed": graph.directed,
        "bipartite": graph.bipartite,
        "continuous": [n for n, a in graph.attributes.items() if isinstance(a, Continuous)],
        "features": 0 if graph.features is None else int(graph.features.shape[1]),
        "classes": label and label.names,
        "positive": label.names[label.positive] if label and label.positive is not None else None,
    }
    write_text(json.dumps(about | facts, indent=2) + "\n", folder / "view.json")


def write_pairs(view: View, held_out: HeldOutLinks, folder: Path) -> None:
    """Each pair comes once and in sorted order, since true edges are first in every part."""
    pairs = np.vstack([examples.pairs for examples in held_out.evaluated.values()])
    write_data(_pairs(view.graph, np.unique(pairs, axis=0)), folder / "pairs.csv")


def _pairs(graph: Graph, pairs: Ints) -> pd.DataFrame:
    return pd.DataFrame(graph.ids[pairs], columns=["source", "target"])


def _node_tables(view: View, nodes: Ints) -> Iterator[tuple[str, pd.DataFrame]]:
    graph, ids = view.graph, view.graph.ids[nodes]
    carried = {name: a for name, a in graph.attributes.items() if a.known[nodes].any()}
    table = pd.DataFrame({name: _values(a)[nodes] for name, a in carried.items()})
    table.insert(0, "id", ids, allow_duplicates=True)
    yield "nodes", table
    if graph.label:
        yield "labels", pd.DataFrame({"id": ids, "label": _values(graph.label)[nodes]}).dropna()
    if graph.features is not None:
        entries = graph.features[nodes].tocoo()
        columns = {"id": ids[entries.row], "feature": entries.col, "value": entries.data}
        yield "features", pd.DataFrame(columns)


def _values(column: Attribute) -> Any:
    if isinstance(column, Continuous):
        return column.values
    return pd.Categorical.from_codes(column.codes, column.names)
