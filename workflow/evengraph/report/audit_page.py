"""An audit's page: one file that holds all its data."""

from pathlib import Path
from typing import Any

import pandas as pd

from evengraph.graph import Graph
from evengraph.metrics.scored_embedding import ScoredEmbedding
from evengraph.report.embedding_data import embedding_data
from evengraph.report.graph_data import graph_data
from evengraph.report.shell import write_html
from evengraph.report.tables import number


def write_audit_page(
    path: str | Path,
    graph: Graph,
    embeddings: dict[str, ScoredEmbedding],
    metrics: pd.DataFrame,
    findings: list[str],
) -> None:
    """`metrics` has the columns embedding, attribute, metric, value, low, high and note."""
    sources, listed = {"graph": graph_data(graph, graph)}, []
    for position, (name, scored) in enumerate(embeddings.items()):
        sources[f"embedding-{position}"] = embedding_data(scored)
        listed.append({"name": name, "source": f"embedding-{position}"})
    scene = {"graph": {"source": "graph"}, "embeddings": listed}
    write_html(
        path,
        "audit.html",
        title="audit",
        findings=findings,
        has_embeddings=bool(embeddings),
        contents={"scenes": [scene], "metrics": _metric_columns(metrics)},
        sources=sources,
    )


def _metric_columns(metrics: pd.DataFrame) -> dict[str, Any]:
    columns: dict[str, Any] = {
        name: ["" if pd.isna(text) else str(text) for text in metrics[name]]
        for name in ("embedding", "attribute", "metric", "note")
    }
    for name in ("value", "low", "high"):
        values = metrics[name].astype("Float64").to_numpy(dtype=float, na_value=float("nan"))
        columns[name] = {"values": values, "texts": [_text(value) for value in values]}
    return columns


def _text(value: float) -> str:
    if value.is_integer():
        return number(int(value), ",")
    return number(value, ".2g" if 0 < abs(value) < 0.001 else ".3f")
