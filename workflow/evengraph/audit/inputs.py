"""Read everything that an audit is given, so that a bad file stops it before any long work."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from evengraph.arrays import Ints
from evengraph.audit import limits
from evengraph.audit.options import AuditOptions
from evengraph.audit.pairs import decide
from evengraph.datasets.custom.embeddings import Embedding, read_embedding
from evengraph.datasets.custom.lookup import Lookup
from evengraph.datasets.custom.predictions import (
    PredictedClasses,
    PredictedPairs,
    read_classes,
    read_pairs,
)
from evengraph.datasets.custom.read import TableSource
from evengraph.datasets.custom.recommendations import read_lists, read_test_edges
from evengraph.datasets.custom.vectors import VectorSource
from evengraph.errors import InputError, unknown
from evengraph.graph import Graph
from evengraph.tasks.link.parity import ScoredPairs


@dataclass(frozen=True, eq=False)
class Inputs:
    embeddings: dict[str, Embedding]
    recommendations: dict[str, Ints]
    pairs: dict[str, tuple[PredictedPairs, ScoredPairs, str]]
    predictions: dict[str, PredictedClasses]
    test_edges: Ints | None
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Sources:
    """Files or data in memory, by the name that their results get."""

    embeddings: Mapping[str, VectorSource]
    item_embeddings: Mapping[str, VectorSource]
    recommendations: Mapping[str, TableSource]
    pairs: Mapping[str, TableSource]
    predictions: Mapping[str, TableSource]
    test_edges: TableSource | None

    @property
    def paths(self) -> list[Path]:
        kinds = self.embeddings, self.item_embeddings, self.recommendations, self.pairs
        given = [
            self.test_edges,
            *(s for kind in (*kinds, self.predictions) for s in kind.values()),
        ]
        # Either part of a pair of ids and vectors may be a file.
        parts = [part for s in given for part in (s if isinstance(s, tuple) else [s])]
        return [Path(part) for part in parts if isinstance(part, str | PathLike)]

    def read(self, graph: Graph, options: AuditOptions) -> Inputs:
        self._check(graph, options)
        ends = (options.source, options.target) if options.source and options.target else None
        lookup = Lookup(graph, ends, options.decimal, options.missing)
        embeddings = {}
        for name, source in self.embeddings.items():
            embeddings[name] = read_embedding(name, source, self.item_embeddings.get(name), lookup)
            limits.check_ranking(graph, options, embeddings[name].vectors.shape[1])
        longest = max(options.scored_lengths, default=options.top_k)
        lists = {n: read_lists(s, n, lookup, longest) for n, s in self.recommendations.items()}
        pairs = {}
        for name, table in self.pairs.items():
            given = read_pairs(table, name, lookup)
            pairs[name] = given, *decide(name, given, options.threshold)
        classes = {
            name: read_classes(table, name, lookup, options.positive, options.threshold)
            for name, table in self.predictions.items()
        }
        test_edges = None if self.test_edges is None else read_test_edges(self.test_edges, lookup)
        return Inputs(embeddings, lists, pairs, classes, test_edges, lookup.notes)

    def _check(self, graph: Graph, options: AuditOptions) -> None:
        kinds = self.embeddings, self.recommendations, self.pairs, self.predictions
        names = [name for kind in kinds for name in kind]
        if not names:
            raise InputError(
                "There is nothing to audit. Give an `embedding`, `recommendations`, `pairs` or "
                "`predictions`."
            )
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"Two inputs are named {twice[0]!r}. Give each its own name.")
        if self.item_embeddings and not graph.bipartite:
            raise InputError("An embedding of items needs `bipartite: true`.")
        if strays := sorted(self.item_embeddings.keys() - self.embeddings.keys()):
            problem = unknown("embedding", strays[0], self.embeddings)
            raise InputError(f"An embedding of items needs one of users with its name. {problem}")
        ranked = len(self.embeddings) * bool(options.scored_lengths) + len(self.recommendations)
        if self.test_edges is not None and not ranked:
            raise InputError("`test_edges` judge lists: give an `embedding` or `recommendations`.")
        limits.check_scores(graph, options, len(self.embeddings), ranked)
        if self.embeddings:
            limits.check_ranking(graph, options)
