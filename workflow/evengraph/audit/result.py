"""What an audit gives back."""

from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from evengraph.audit.gate import Gate
from evengraph.graph import Graph
from evengraph.metrics.scored_embedding import ScoredEmbedding
from evengraph.report.tables import write_csv
from evengraph.user_outputs import check_outputs, write_data

PAGE = "index.html"
TABLES = ("metrics", "groups", "node_scores")


def output_files(folder: Path) -> list[Path]:
    return [folder / PAGE, *(folder / f"{t}.{form}" for t in TABLES for form in ("parquet", "csv"))]


@dataclass(frozen=True, eq=False, repr=False)
class Audit:
    graph: Graph
    embeddings: dict[str, ScoredEmbedding]
    metrics: pd.DataFrame
    """Columns: embedding, attribute, metric, value, low, high, note."""
    groups: pd.DataFrame
    """Columns: embedding, attribute, metric, group, value, low, high, count."""
    node_scores: pd.DataFrame
    """Columns: embedding, node, score, k, attribute, group, value, value_population, side."""
    findings: list[str]
    """What was found and what could not be measured, in plain sentences."""
    notes: list[str]
    """What was merged, left out or found in one file only, on the way from the inputs."""
    inputs: list[Path] = field(default_factory=list)
    """The files that `write` refuses to overwrite."""

    def __repr__(self) -> str:
        return "\n".join(self.findings)

    def failures(self, *conditions: str) -> list[str]:
        """Say where any condition, such as `representation_bias>0.7`, holds.

        A condition on a metric that is unknown or undefined raises an InputError.
        """
        return [line for text in conditions for line in Gate.parse(text).failures(self.metrics)]

    def write(self, folder: str | Path, *, page: bool = True) -> None:
        """Write the tables, each as Parquet and CSV, and the page."""
        folder = Path(folder)
        check_outputs(output_files(folder), self.inputs)
        if page:
            from evengraph.report.audit_page import write_audit_page

            shown = self.embeddings, self.metrics, self.groups, self.findings, self.notes
            write_audit_page(folder / PAGE, self.graph, *shown)
        else:
            # An earlier audit's page would pass for that of these tables.
            (folder / PAGE).unlink(missing_ok=True)
        for name in TABLES:
            write_data(getattr(self, name), folder / f"{name}.parquet")
            write_csv(getattr(self, name), str(folder / f"{name}.csv"))
