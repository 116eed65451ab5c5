"""The table that sets the papers' figures beside ours."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from evengraph.arrays import Floats
from evengraph.metrics.columns import COLUMN_MEASURES
from evengraph.metrics.intervals import half_width
from evengraph.report.tables import Table, number, write_table
from evengraph.storage import write_text
from evengraph.study.products import load_product

Row = Mapping[str, Any]
ROUNDING = 1e-12
"""0.93 − 0.92 is a little over 0.01 in floating point."""
ROWS_PER_PAGE = 40


def published_frame(rows: Sequence[Row], metrics: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame([_compared(row, metrics) for row in rows])


def published_table(frame: pd.DataFrame) -> Table:
    counts = frame["verdict"].value_counts()
    return Table(
        "The papers' figures and claims, beside ours under their protocol and under our default "
        f"one: {', '.join(f'{verdict} {count}' for verdict, count in counts.items())}. "
        "Ours are means over seeds, ± a 95% interval if there are several. "
        "The verdict is the mean's.",
        ["Source", "Figure", "Theirs", "Ours", "Difference", "Tolerance", "Verdict", "Default"],
        [_cells(row) for row in frame.to_dict("records")],
        text_columns=2,
        footnotes=list(dict.fromkeys(frame["source"] + ": " + frame["origin"])),
    )


def write_published(frame: pd.DataFrame, paths: Iterable[str]) -> None:
    whole, by_suffix = published_table(frame), {Path(path).suffix: path for path in paths}
    # A LaTeX table can't run over a page.
    pages = [
        replace(whole, rows=whole.rows[start : start + ROWS_PER_PAGE], footnotes=())
        for start in range(0, len(whole.rows), ROWS_PER_PAGE)
    ]
    pages[-1] = replace(pages[-1], footnotes=whole.footnotes)
    write_table(frame, pages, by_suffix.values())
    write_text(whole.markdown(), by_suffix[".md"])


def _compared(row: Row, metrics: pd.DataFrame) -> dict[str, Any]:
    stated = {key: float(row[key] or "nan") for key in ("theirs", "tolerance", "lowest", "highest")}
    values, by_default = _values(row["ours"], metrics), _values(row["default"], metrics)
    ours = values.mean()
    difference = ours - stated["theirs"]
    if np.isnan(ours):
        verdict = "undefined"
    elif row["theirs"]:
        verdict = "match" if abs(difference) <= stated["tolerance"] + ROUNDING else "miss"
    else:
        verdict = "fails" if ours < stated["lowest"] or ours > stated["highest"] else "holds"
    return {
        "source": row["source"],
        "figure": row["figure"],
        **stated,
        "ours": ours,
        "half_width": half_width(values) if len(values) > 1 else np.nan,
        "seeds": len(values),
        "difference": difference,
        "verdict": verdict,
        "default": by_default.mean(),
        **{key: row["ours"][key] for key in ("dataset", "task", "method", "minus", "metric")},
        "origin": row["origin"],
    }


def _values(reading: Row | None, metrics: pd.DataFrame) -> Floats:
    """One per seed. A seed without a value is NaN, so that no mean passes over it."""
    if reading is None:
        return np.array([np.nan])
    if reading["stored"]:
        return np.array([_of_column(reading["metric"], **paths) for paths in reading["stored"]])
    keys = ["dataset", "task", "metric"]
    found = metrics[(metrics[keys] == [reading[key] for key in keys]).all(axis=1)]

    def of(method: str) -> pd.Series:
        return found[found["method"] == method].set_index("seed")["value"]

    values = of(reading["method"]) - (of(reading["minus"]) if reading["minus"] else 0)
    return values.to_numpy(float) if len(values) else np.array([np.nan])


def _of_column(metric: str, view: str, fitted: str) -> float:
    name, _, column = metric.rpartition("_")
    vectors, graph = load_product(fitted).value.vectors(), load_product(view).value.graph
    sizes = COLUMN_MEASURES[name](vectors, graph.links)
    return float(sizes[int(column) - 1]) if int(column) <= len(sizes) else np.nan


def _cells(row: Mapping[Any, Any]) -> list[str]:
    form = ".5f" if row["tolerance"] < 1e-3 else ".3f"
    interval = "" if np.isnan(row["half_width"]) else f" ± {number(row['half_width'], form)}"
    return [
        row["source"],
        row["figure"],
        _criterion(row) if np.isnan(row["theirs"]) else number(row["theirs"], form),
        number(row["ours"], form) + interval,
        number(row["difference"], form),
        number(row["tolerance"], form),
        row["verdict"],
        number(row["default"], form),
    ]


def _criterion(row: Row) -> str:
    lowest, highest = number(row["lowest"], ".2f"), number(row["highest"], ".2f")
    if np.isnan(row["highest"]):
        return f"at least {lowest}"
    return f"at most {highest}" if np.isnan(row["lowest"]) else f"{lowest} to {highest}"
