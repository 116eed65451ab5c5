"""The groups of each intersection by size, and how well hidden values were guessed."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from evengraph.report import headlines
from evengraph.report.estimates import Estimate, estimate, estimate_text, interval_caption
from evengraph.report.results import Results
from evengraph.report.tables import MISSING, Table, number, write_table
from evengraph.study.outputs import Outputs

GROUP_RATES = {
    "link": ("statistical_parity_end_group", "the share of its test pairs that are accepted"),
    "node": ("statistical_parity", "the share of its test nodes that get the favourable class"),
    "rank": ("statistical_parity", "the share of its nodes in the top tenth"),
    "triple": ("mrr_gap", "the MRR of its test queries"),
    "regression": ("prediction_gap", "its mean prediction"),
    "influence": ("spread_gap", "the share of its nodes that is reached"),
}
IMPUTATION = {
    "hidden_nodes": "Nodes hidden",
    "imputation_accuracy": "Accuracy",
    "imputation_accuracy_balanced": "Accuracy, averaged equally over groups",
    "imputation_accuracy_baseline": "Accuracy of the commonest group",
    "imputation_error": "Mean absolute error",
    "imputation_error_baseline": "Mean absolute error of the mean",
}


def write_attributes(results: Results, groups: pd.DataFrame, outputs: Outputs) -> None:
    """`groups` is the study's long table of rates."""
    groups = _of_chosen_trials(groups[groups["dataset"] == results.dataset], results)
    combined = groups["attribute"].isin(groups.loc[groups["metric"] == "nodes", "attribute"])
    tables, frames = list(imputation_tables(results.dataset, {"Value": results})), []
    for (task, attribute), rows in groups[combined].groupby(["task", "attribute"], sort=False):
        frames.append(by_size := _by_size(rows, str(task), results.runs))
        if len(by_size):
            tables.append(_sizes_table(by_size, str(task), f"{results.dataset}, by {attribute}"))
    frames.append(results.summary[results.summary["metric"].isin(IMPUTATION)])
    write_table(pd.concat(frames), tables, outputs.table(f"attributes-{results.dataset}"))


def imputation_tables(title: str, columns: Mapping[Any, Results]) -> Iterator[Table]:
    """One table, or none if nothing was imputed. All methods of a seed get the same guesses."""
    cells: dict[tuple[Any, ...], dict[Any, str]] = {}
    for column, results in columns.items():
        rows = results.all_metrics[results.all_metrics["metric"].isin(IMPUTATION)]
        for key, own in rows.groupby(["task", "attribute", "metric"], sort=False):
            by_seed = own.groupby("seed")["value"].first().reindex(results.seeds)
            form = ",.0f" if key[2] == "hidden_nodes" else ".3f"
            cells.setdefault(key, {})[column] = estimate_text(Estimate.of(by_seed), form)
    if any(metric != "hidden_nodes" for *_, metric in cells):
        yield Table(
            f"Imputation of the hidden values on {title}.",
            ["Task", "Attribute", "Measure", *map(str, columns)],
            [
                [task, attribute, IMPUTATION[metric], *(row.get(c, MISSING) for c in columns)]
                for (task, attribute, metric), row in cells.items()
            ],
            text_columns=3,
        )


def _of_chosen_trials(groups: pd.DataFrame, results: Results) -> pd.DataFrame:
    for selection in (selection for selection in results.selections if selection.choices):
        chosen = {(c.trial, seed): method for (method, seed), c in selection.choices.items()}
        trials = (groups["task"] == selection.task) & groups["method"].isin(results.roles.trials)
        keys = groups.loc[trials, ["method", "seed"]].itertuples(index=False, name=None)
        groups = groups.copy()
        groups.loc[trials, "method"] = [chosen.get(key) for key in keys]
    return groups.dropna(subset="method")


def _by_size(rows: pd.DataFrame, task: str, runs: pd.DataFrame) -> pd.DataFrame:
    """A row per group and method, largest group first. `tested` is the mean over the seeds."""
    sizes = rows[rows["metric"] == "nodes"].groupby("group", sort=False)["count"].first()
    rates = rows[rows["metric"] == GROUP_RATES.get(task, [""])[0]]
    summary = estimate(rates.assign(metric=rates["group"]), runs).rename(
        columns={"metric": "group"}
    )
    summary["tested"] = summary["group"].map(rates.groupby("group")["count"].mean())
    by_size = sizes.sort_values(ascending=False, kind="stable").rename("nodes").reset_index()
    named = {"task": task, "attribute": rows["attribute"].iloc[0], "metric": rates["metric"].min()}
    return by_size.merge(summary, how="left", on="group").assign(**named)


def _sizes_table(by_size: pd.DataFrame, task: str, title: str) -> Table:
    methods = list(by_size["method"].dropna().unique())
    rows = []
    for group, own in by_size.groupby("group", sort=False):
        rates = {row.method: estimate_text(row) for row in own.dropna(subset="method").itertuples()}
        counts = (number(own[column].iloc[0], ",.0f") for column in ("nodes", "tested"))
        rows.append([str(group), *counts, *(rates.get(method, MISSING) for method in methods)])
    caption = f"{headlines.TASKS[task].title} on {title}: every group, largest first"
    if methods:
        caption += (
            f", with {GROUP_RATES[task][1]}. {interval_caption(int(by_size['planned'].max()))}"
        )
    notes = ["A gap is set by its two extreme groups, which are often the smallest."]
    if by_size["seeds"].between(0, by_size["planned"], inclusive="neither").any():
        notes.append("(n): only n seeds gave a value.")
    return Table(
        caption.removesuffix(".") + ".",
        ["Group", "Nodes", "Tested", *methods],
        rows,
        footnotes=notes,
    )
