"""The table that says what was read from each dataset's files."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from evengraph.metrics.description import Description
from evengraph.report.tables import Table, number

TEXTS = ("dataset", "attribute", "groups")
COUNTS = ("nodes", "edges", "unknown", "inter", "intra")
LISTED_GROUPS = 8


def description_rows(dataset: str, description: Description) -> Iterator[dict[str, Any]]:
    """One row per attribute, or one without any."""
    whole = {"dataset": dataset, "nodes": description.nodes, "edges": description.edges}
    if not description.attributes:
        yield whole
    for name, attribute in description.attributes.items():
        yield whole | {"attribute": name} | vars(attribute)


def datasets_frame(descriptions: Mapping[str, Description]) -> pd.DataFrame:
    rows = [
        row | {"groups": _groups(row), "note": " ".join(description.notes)}
        for dataset, description in descriptions.items()
        for row in description_rows(dataset, description)
    ]
    frame = pd.DataFrame(rows, columns=[*TEXTS, *COUNTS, "r", "note"])
    return frame.astype(dict.fromkeys(COUNTS, "Int64")).fillna({"attribute": ""})


def datasets_table(frame: pd.DataFrame) -> Table:
    rows = [
        [*(row[text] for text in TEXTS), *(number(row[n], ",") for n in COUNTS), number(row["r"])]
        for row in frame.to_dict("records")
    ]
    notes = frame.loc[frame["note"] != "", ["dataset", "note"]].drop_duplicates()
    return Table(
        "The study's graphs as they were read. Inter, intra and the assortativity r count the "
        "edges whose ends both have a known value.",
        [*(column.capitalize() for column in TEXTS + COUNTS), "r"],
        rows,
        text_columns=3,
        footnotes=[f"{dataset}: {note}" for dataset, note in notes.itertuples(index=False)],
    )


def _groups(row: Mapping[str, Any]) -> str:
    if not row.get("sizes"):
        return "continuous" if "attribute" in row else ""
    sizes = sorted(row["sizes"].items(), key=lambda item: -item[1])
    more = f" and {len(sizes) - LISTED_GROUPS} more" if len(sizes) > LISTED_GROUPS else ""
    return ", ".join(f"{name} ({size:,})" for name, size in sizes[:LISTED_GROUPS]) + more
