"""Table 3: the public graphs as we count them, beside the printed counts."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from evengraph.metrics.description import Description
from evengraph.report.datasets import description_rows
from evengraph.report.survey.printed import printed_table
from evengraph.report.tables import Table, number

COUNTS = ["nodes", "edges", "inter", "intra"]
PAPER_COUNTS = [f"paper_{count}" for count in COUNTS]


def table3_frame(descriptions: Mapping[str, Description | str]) -> pd.DataFrame:
    """A dataset that can't be had comes as the message that says why."""
    printed = printed_table(3).fillna({"note": ""})
    rows = [
        row
        for dataset, description in descriptions.items()
        for row in _rows(dataset, description, printed[printed["dataset"] == dataset])
    ]
    columns = ["dataset", "attribute", *COUNTS, "r", *PAPER_COUNTS, "paper_r", "note"]
    return pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(COUNTS + PAPER_COUNTS, "Int64"))


def table3(frame: pd.DataFrame) -> Table:
    rows = []
    marks: dict[str, str] = {}
    for row in frame.fillna({"attribute": ""}).to_dict("records"):
        counts = [_beside(row[count], row[f"paper_{count}"], ",", ",") for count in COUNTS]
        mark = marks.setdefault(row["note"], str(len(marks) + 1)) if row["note"] else ""
        r = _beside(row["r"], row["paper_r"], ".3f", "g")
        rows.append([row["dataset"], row["attribute"], *counts, r, mark])
    return Table(
        "The public graphs, undirected and simple, with the survey's printed values in brackets. "
        "Rows without brackets are graphs or attributes that the survey does not list.",
        ["Dataset", "Attribute", "Nodes", "Edges", "Inter", "Intra", "r", "Note"],
        rows,
        text_columns=2,
        footnotes=[f"({mark}) {note}" for note, mark in marks.items()],
    )


def _rows(
    dataset: str, description: Description | str, printed: pd.DataFrame
) -> Iterator[dict[str, Any]]:
    by_attribute = {row["attribute"]: row for row in printed.to_dict("records")}
    if isinstance(description, str):
        for row in by_attribute.values() or [{"dataset": dataset}]:
            yield row | {"note": f"Not available: {description}"}
        return
    for row in description_rows(dataset, description):
        paper = by_attribute.get(row.get("attribute"), {})
        unknown, why_no_r = row.get("unknown"), row.get("why_no_r")
        notes = [
            description.remark,
            unknown and f"Inter, intra and r leave out the {unknown:,} nodes of unknown value.",
            why_no_r and f"There is no r: {why_no_r}.",
            paper.get("note"),
        ]
        yield paper | row | {"note": " ".join(note for note in notes if note)}


def _beside(ours: float, theirs: float, our_form: str, their_form: str) -> str:
    return number(ours, our_form) + ("" if pd.isna(theirs) else f" ({number(theirs, their_form)})")
