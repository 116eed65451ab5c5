"""One dataset's results, as tables and as a plot."""

from typing import Any

import pandas as pd

from evengraph.report import headlines
from evengraph.report.drawing import save_figure
from evengraph.report.estimates import attributes_of, estimate, of_attribute
from evengraph.report.tables import MISSING, Table, number, write_table
from evengraph.report.tradeoff import tradeoff_figure
from evengraph.study.outputs import Outputs


def write_summary(
    metrics: pd.DataFrame,
    runs: pd.DataFrame,
    outputs: Outputs,
    *,
    dataset: str,
    protect: list[str],
    controls: list[str],
    **_: Any,
) -> None:
    metrics, runs = (frame[frame["dataset"] == dataset] for frame in (metrics, runs))
    summary = estimate(metrics, runs)
    tables = [
        results_table(dataset, task, attribute, protect, of_attribute(summary, task, attribute))
        for task in summary["task"].unique()
        for attribute in attributes_of(summary, task, protect)
    ]
    write_table(summary, tables, outputs.table(f"results-{dataset}"))
    figure = tradeoff_figure(dataset, summary, list(runs["method"].unique()), protect, controls)
    save_figure(figure, outputs.figure(f"tradeoff-{dataset}"))


def results_table(
    dataset: str, task: str, attribute: str | None, protect: list[str], summary: pd.DataFrame
) -> Table:
    shown = headlines.TASKS[task]
    columns = headlines.available(shown.utility, summary) + headlines.fairness(
        shown.tabulated, summary
    )
    cells = {(row.method, row.metric): estimate_text(row) for row in summary.itertuples()}
    rows = [
        [method, *(cells.get((method, column.metric), MISSING) for column in columns)]
        for method in summary["method"].unique()
    ]
    role = "protected" if attribute in protect else "measured, not protected"
    towards = "" if attribute is None else f", by {attribute} ({role})"
    seeds = summary["planned"].iloc[0]
    spread = f"Mean ± 95% t interval over {seeds} seeds." if seeds > 1 else "One seed, no interval."
    notes = ["; ".join(f"{c.short}: {c.title}" for c in columns if c.short != c.title) + "."]
    if shown.remark:
        notes.append(shown.remark)
    if any(cell.endswith(")") for row in rows for cell in row):
        notes.append("(n): only n seeds gave a value; the others failed or were undefined.")
    caption = f"{shown.title} on {dataset}{towards}. {spread}"
    return Table(caption, ["Method", *(c.header for c in columns)], rows, footnotes=notes)


def estimate_text(row: Any) -> str:
    interval = f" ± {number(row.half_width)}" if row.seeds > 1 else ""
    return number(row.mean) + interval + (f" ({row.seeds})" if 0 < row.seeds < row.planned else "")
