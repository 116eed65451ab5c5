"""Tables 1 and 4: the methods as they declare themselves, beside the printed marks."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from evengraph.report.survey.declared import ATTRIBUTES, CRITERIA, GRAPHS, STAGES
from evengraph.report.survey.printed import printed_table
from evengraph.report.tables import MISSING, Table

TEXTS = {1: ("method", "ids", "citation", "keywords"), 4: ("method",)}
MARKS = {1: tuple(STAGES), 4: (*GRAPHS, *ATTRIBUTES, *CRITERIA)}
CAPTIONS = {
    1: "The methods, by the stage at which they act.",
    4: "What each method supports, and what it aims at.",
}
HEADERS = {
    "pre_processing": "Pre",
    "in_training": "In training",
    "post_processing": "Post",
    "many_groups": "k > 2",
    "representation": "RB",
}


def method_frame(number: int, declared: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    """In the survey's order, followed by any methods that it doesn't list."""
    printed, ours = printed_table(number), pd.DataFrame(declared)[[*TEXTS[number], *MARKS[number]]]
    order = {name: position for position, name in enumerate(printed["method"])}
    frame = ours.merge(printed, on="method", how="left")
    frame.loc[~frame["method"].isin(order), "note"] = "Not in the survey."
    return frame.sort_values("method", key=lambda names: names.map(order), ignore_index=True)


def method_table(number: int, frame: pd.DataFrame) -> Table:
    records = frame.to_dict("records")
    rows = [
        [
            *(row[text] for text in TEXTS[number]),
            *(_beside(row[m], row[f"paper_{m}"]) for m in MARKS[number]),
        ]
        for row in records
    ]
    return Table(
        f"{CAPTIONS[number]} The survey's printed mark is in brackets where it differs.",
        [HEADERS.get(column, column.capitalize()) for column in (*TEXTS[number], *MARKS[number])],
        rows,
        text_columns=len(TEXTS[number]),
        footnotes=[f"{row['method']}: {row['note']}" for row in records if pd.notna(row["note"])],
    )


def _beside(ours: bool | None, theirs: bool | None) -> str:
    mark, printed = (
        MISSING if pd.isna(value) else "✓" if value else "✗" for value in (ours, theirs)
    )
    return mark if printed in (mark, MISSING) else f"{mark} ({printed})"
