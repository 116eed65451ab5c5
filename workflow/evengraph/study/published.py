"""Pair the papers' figures with the study's cells. Nothing else reads resources/published/."""

import csv
from collections.abc import Sequence
from typing import Any

from evengraph.errors import InputError
from evengraph.locations import RESOURCES
from evengraph.metrics.columns import COLUMN_MEASURES
from evengraph.study.cells import PlannedCell


def plan_comparison(cells: Sequence[PlannedCell]) -> list[dict[str, Any]]:
    """One row per figure or claim whose dataset, task and method the study runs."""
    origins = {row["source"]: row["origin"] for row in _read("sources")}
    rows = []
    for row in _read("figures") + _read("claims"):
        if ours := _reading(cells, row, prefix=""):
            stated = {key: row.get(key) for key in ("theirs", "tolerance", "lowest", "highest")}
            named = {"source": row["source"], "origin": origins[row["source"]]}
            readings = {"ours": ours, "default": _reading(cells, row, prefix="default_")}
            rows.append(named | {"figure": row["figure"]} | stated | readings)
    if not rows:
        raise InputError(
            "published: the study runs none of the papers' protocols. "
            "Start from a copy of config/published.yaml, and keep its names."
        )
    return rows


def stored_paths(rows: Sequence[dict[str, Any]]) -> list[str]:
    """What the comparison reads besides the table of measures."""
    readings = [row[column] for row in rows for column in ("ours", "default") if row[column]]
    return sorted({path for r in readings for paths in r["stored"] for path in paths.values()})


def _reading(
    cells: Sequence[PlannedCell], row: dict[str, str], prefix: str
) -> dict[str, Any] | None:
    """Where to find one value, or None if the study lacks a cell for it."""
    reading = {key: row[prefix + key] for key in ("dataset", "task", "method", "metric")}
    jobs = [
        (cell.chain.name, cell.job)
        for cell in cells
        if cell.job and (cell.dataset, cell.task) == (reading["dataset"], reading["task"])
    ]
    minus = row.get("minus") or None
    if not {reading["method"], minus} <= {None, *(name for name, _ in jobs)}:
        return None
    of_columns = reading["metric"].rpartition("_")[0] in COLUMN_MEASURES
    stored = [
        {part: job.inputs[part].path for part in ("view", "fitted")}
        for name, job in jobs
        if of_columns and name == reading["method"]
    ]
    return {**reading, "minus": minus, "stored": stored}


def _read(name: str) -> list[dict[str, str]]:
    with (RESOURCES / "published" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
