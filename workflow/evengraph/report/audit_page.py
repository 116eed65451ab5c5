"""An audit's page: one file that holds all its data."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from evengraph.graph import Graph
from evengraph.metrics.scored_embedding import ScoredEmbedding
from evengraph.report.embedding_data import embedding_data
from evengraph.report.graph_data import graph_data
from evengraph.report.shell import write_html
from evengraph.report.tables import number

TITLES = {"embedding": "Input", "metric": "Measure"}
NUMBERS = ("value", "low", "high", "count")


def write_audit_page(
    path: str | Path,
    graph: Graph,
    embeddings: dict[str, ScoredEmbedding],
    metrics: pd.DataFrame,
    groups: pd.DataFrame,
    findings: Sequence[str],
    notes: Sequence[str],
) -> None:
    """The arguments are an `Audit`'s."""
    sources, listed = {"graph": graph_data(graph, graph)}, []
    for position, (name, scored) in enumerate(embeddings.items()):
        sources[f"embedding-{position}"] = embedding_data(scored)
        listed.append({"name": name, "source": f"embedding-{position}"})
    scene = {"graph": {"source": "graph"}, "embeddings": listed}
    tables = {"metrics": list(_columns(metrics)), "groups": list(_columns(groups))}
    write_html(
        path,
        "audit.html",
        title="audit",
        findings=findings,
        notes=notes,
        has_embeddings=bool(embeddings),
        contents={"scenes": [scene], **tables},
        sources=sources,
    )


def _columns(table: pd.DataFrame) -> Iterator[dict[str, Any]]:
    for name in table.columns:
        title = TITLES.get(name, name.capitalize())
        if name not in NUMBERS:
            yield {"title": title, "texts": table[name].fillna("").tolist()}
            continue
        values = table[name].astype("Float64").to_numpy(dtype=float, na_value=np.nan)
        # A whole number with an interval is a measure that happens to be 0 or 1, not a count.
        counts = (values == values.round()) & (table["low"].isna() | (name == "count"))
        yield {"title": title, "values": values, "texts": list(map(_text, values, counts))}


def _text(value: float, is_count: bool) -> str:
    if is_count:
        return number(int(value), ",")
    return number(value, ".2g" if 0 < abs(value) < 0.001 else ",.3f")
