"""Read another program's vectors and predictions. Every row is joined to the view by id."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from evengraph.arrays import Bools, Floats
from evengraph.datasets.custom.embeddings import read_embedding
from evengraph.datasets.custom.lookup import Lookup, named_column
from evengraph.datasets.custom.predictions import SCORE, id_column, read_scores
from evengraph.datasets.custom.read import read_table
from evengraph.datasets.custom.sides import examples
from evengraph.datasets.custom.vectors import ID_NAMES
from evengraph.errors import InputError
from evengraph.external.listed_scores import ListedScores
from evengraph.graph import pair_keys
from evengraph.methods.fitted import Fitted
from evengraph.methods.view import View

ROUNDING = 0.02
"""How far from 1 the probabilities of a node's classes may sum."""


def read_results(view: View, paths: Mapping[str, Path], zeros: bool, decimal: str | None) -> Fitted:
    """`paths` holds any of `embedding`, `item_embedding` and `scores`."""
    lookup = Lookup(view.graph, decimal=decimal)
    vectors = _vectors(paths, lookup, zeros) if "embedding" in paths else None
    if "scores" not in paths:
        return Fitted(vectors)
    if view.task == "link":
        return Fitted(vectors, scorer=_pair_scores(str(paths["scores"]), lookup))
    return Fitted(vectors, class_probabilities=_class_scores(str(paths["scores"]), view, lookup))


def _vectors(paths: Mapping[str, Path], lookup: Lookup, zeros: bool) -> Floats:
    name = " and ".join(str(path) for key, path in paths.items() if key != "scores")
    read = read_embedding(name, paths["embedding"], paths.get("item_embedding"), lookup)
    if read.unmatched:
        raise InputError(
            f"{name}: {read.unmatched:,} vectors have an id that the exported view lacks. "
            "Keep the ids of nodes.csv exactly, as text."
        )
    if not zeros:
        fix = "Add them, or set `absent: zeros` if the method can't place them."
        _require(read.present, lookup, f"{name}: no vector", fix)
    return read.vectors


def _pair_scores(path: str, lookup: Lookup) -> ListedScores:
    table, graph = read_table(path, SCORE), lookup.graph
    column = named_column(table, SCORE) or table.column("score")
    first, second = lookup.end_columns(table, [column])
    pairs = np.column_stack([lookup.every_node(first, 0), lookup.every_node(second, 1)])
    scores = read_scores(column, lookup)
    keys = pair_keys(pairs, graph.n_nodes, ordered=graph.directed)
    keys, rows, repeats = np.unique(keys, return_index=True, return_inverse=True)
    column.refuse(scores != scores[rows][repeats], "is a second score for this pair. Keep one.")
    return ListedScores(
        path=path,
        n_nodes=graph.n_nodes,
        directed=graph.directed,
        keys=keys,
        scores=scores[rows],
        logits=False,
    )


def _class_scores(path: str, view: View, lookup: Lookup) -> Floats:
    """A column for each class, or with two classes one `score`: that of the favourable one."""
    label, graph = view.label, view.graph
    table = read_table(path, (*SCORE, *ID_NAMES))
    single = named_column(table, SCORE) if label.positive is not None else None
    if not single and (lacking := [name for name in label.names if not table.has(name)]):
        other = "" if label.positive is None else ", or the favourable one's as score"
        raise InputError(
            f"{path} has no column {lacking[0]!r}. It needs each class's probability{other}."
        )
    columns = [single] if single else [table.column(name) for name in label.names]
    ids = id_column(table, columns)
    nodes = lookup.every_node(ids, 0)
    _require(np.isin(np.arange(graph.n_nodes), nodes), lookup, f"{path}: no row", "Add them.")
    chances = np.column_stack([read_scores(column, lookup) for column in columns])
    for column, values in zip(columns, chances.T, strict=True):
        column.refuse((values < 0) | (values > 1), "is no probability.")
    if single:
        chances = np.where(np.arange(2) == label.positive, chances, 1 - chances)
    ids.refuse(np.abs(chances.sum(axis=1) - 1) > ROUNDING, "has probabilities that don't sum to 1.")
    return chances[np.argsort(nodes)]


def _require(present: Bools, lookup: Lookup, lacking: str, fix: str) -> None:
    if len(absent := pd.Index(lookup.graph.ids[~present])):
        raise InputError(f"{lacking} for {len(absent):,} nodes ({examples(absent)}). {fix}")
