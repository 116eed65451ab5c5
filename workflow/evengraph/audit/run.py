"""Audit embeddings and ready-made predictions on a graph."""

import logging
from collections.abc import Mapping
from typing import TypeVar

import numpy as np
import pandas as pd

from evengraph.audit.classes import measure_classes
from evengraph.audit.embeddings import measure_vectors
from evengraph.audit.findings import findings
from evengraph.audit.inputs import Sources
from evengraph.audit.lists import measure_lists
from evengraph.audit.node_table import TEXT, node_table, score_blocks
from evengraph.audit.options import AuditOptions
from evengraph.audit.pairs import measure_pairs
from evengraph.audit.result import Audit
from evengraph.audit.sheet import DIFFERENCE, AuditSheet
from evengraph.datasets.custom.read import TableSource
from evengraph.datasets.custom.vectors import VectorSource
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.metrics import influence
from evengraph.metrics.mixing import assortativity
from evengraph.metrics.node_scores import group_scores, on_offer, score_embedding
from evengraph.metrics.top_lists import list_owners
from evengraph.traits import count_unknown, recommendable_attributes

progress = logging.getLogger("evengraph")

T = TypeVar("T")
KEY = {"embedding": TEXT, "attribute": TEXT, "metric": TEXT}
FIGURE = {"value": "float64", "low": "float64", "high": "float64"}


def audit_graph(
    graph: Graph,
    embeddings: Mapping[str, VectorSource] | None = None,
    *,
    item_embeddings: Mapping[str, VectorSource] | None = None,
    recommendations: Mapping[str, TableSource] | None = None,
    pairs: Mapping[str, TableSource] | None = None,
    predictions: Mapping[str, TableSource] | None = None,
    test_edges: TableSource | None = None,
    **options: object,
) -> Audit:
    """Measure whatever can be measured from what is given. Each mapping goes by a name you choose.

    `graph` comes from `load_graph`. An embedding is a file or a table with ids, a pair of ids and
    an array or tensor, or a mapping from id to vector. `options` are those of `AuditOptions`.
    """
    if not isinstance(graph, Graph):
        raise InputError("Pass the graph through load_graph first, to say what is sensitive.")
    settings = AuditOptions.parse(options, "audit")
    sources = Sources(
        _named(embeddings),
        _named(item_embeddings),
        _named(recommendations),
        _named(pairs),
        _named(predictions),
        test_edges,
    )
    progress.info("Reading the inputs")
    inputs = sources.read(graph, settings)
    sheets: dict[str | None, AuditSheet] = {}

    def begin(name: str | None) -> AuditSheet:
        progress.info("Measuring %s", name or "the graph")
        return sheets.setdefault(name, AuditSheet(graph=graph, options=settings))

    for section, attribute in begin(None).attributes():
        section.add("unknown_nodes", count_unknown, graph, attribute)
        if (r := section.add("assortativity", assortativity, graph, attribute)) is not None:
            parts = influence.on_assortativity(graph, attribute, r)
            section.bound_by("assortativity", r, parts, DIFFERENCE)
    scored, blocks, lengths = {}, [], settings.scored_lengths
    for name, embedding in inputs.embeddings.items():
        progress.info("Scoring the nodes of %s", name)
        owners = list_owners(graph, embedding.present, settings.most_lists, settings.seed)
        scores = scored[name] = score_embedding(
            graph,
            embedding.vectors,
            present=embedding.present,
            score=settings.score,
            hops=settings.hops,
            list_lengths=lengths,
            owners=owners,
        )
        sheet = begin(name)
        sheet.add("vectors_without_node", float, embedding.unmatched)
        measure_vectors(sheet, scores)
        if lengths:
            measure_lists(sheet, scores.recommended, scores.present, inputs.test_edges, len(owners))
        for column in () if lengths else recommendable_attributes(graph):
            sheet.section(attribute=column).add_undefined("group_score_max", "no lists were made")
        targets = on_offer(graph, scores.present)
        blocks += list(score_blocks(name, graph, targets, scores.individual, scores.group, lengths))
    for name, lists in inputs.recommendations.items():
        everyone = np.ones(graph.n_nodes, dtype=bool)
        measure_lists(begin(name), lists, everyone, inputs.test_edges, len(graph.sides[0]))
        by_group = group_scores(graph, graph.sides[1], lists, lengths)
        blocks += list(score_blocks(name, graph, graph.sides[1], {}, by_group, lengths))
    for name, decided in inputs.pairs.items():
        measure_pairs(begin(name), *decided)
    for name, classes in inputs.predictions.items():
        measure_classes(begin(name), classes)

    metrics, groups = _tables(sheets)
    said, notes = findings(metrics, groups, settings.top_k), [*graph.notes, *inputs.notes]
    return Audit(graph, scored, metrics, groups, node_table(blocks), said, notes, sources.paths)


def _named(given: Mapping[str, T] | None) -> Mapping[str, T]:
    if given is None:
        return {}
    if not (isinstance(given, Mapping) and all(isinstance(name, str) and name for name in given)):
        raise InputError("Give each input a name, as in embeddings={'mine': ...}.")
    return given


def _tables(sheets: Mapping[str | None, AuditSheet]) -> tuple[pd.DataFrame, pd.DataFrame]:
    values = [(name, *row) for name, sheet in sheets.items() for row in sheet.value_rows()]
    rates = [(name, *row) for name, sheet in sheets.items() for row in sheet.group_rows()]
    of_values = KEY | FIGURE | {"note": TEXT}
    of_rates = KEY | {"group": TEXT} | FIGURE | {"count": "int64"}
    return (
        pd.DataFrame(values, columns=list(of_values)).astype(of_values),
        pd.DataFrame(rates, columns=list(of_rates)).astype(of_rates),
    )
