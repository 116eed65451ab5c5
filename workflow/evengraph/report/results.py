"""One dataset's results, with each swept method replaced by its chosen trials."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from evengraph.report import headlines
from evengraph.report.estimates import attributes_of, estimate, of_attribute
from evengraph.report.flags import FLAG, FLAG_NOTE, flag_methods, predicts_one_class
from evengraph.report.frames import read_frame
from evengraph.report.roles import Roles
from evengraph.report.seed_values import SeedValues
from evengraph.report.selection import Selection
from evengraph.study.outputs import Outputs


class Results:
    def __init__(self, dataset: str, metrics: pd.DataFrame, runs: pd.DataFrame, roles: Roles):
        self.dataset, self.roles = dataset, roles
        self.all_metrics, self.runs = (f[f["dataset"] == dataset] for f in (metrics, runs))
        self.seeds: list[int] = self.runs["seed"].unique().tolist()

    @cached_property
    def selections(self) -> list[Selection]:
        """One for each task in which a trial finished."""
        by_task = self.all_metrics.groupby("task", sort=False) if self.roles.trials else ()
        every = (Selection(str(task), rows, self.seeds, self.roles) for task, rows in by_task)
        return [selection for selection in every if selection.swept]

    @cached_property
    def metrics(self) -> pd.DataFrame:
        """A seed that chose no trial has null values. Without a validation part, trials stay."""
        metrics = self.all_metrics
        if not (choosing := [s for s in self.selections if s.choices]):
            return metrics
        chosen = pd.DataFrame(
            [
                (s.task, choice.trial or s.families[method][0], seed, method, choice.why_none)
                for s in choosing
                for (method, seed), choice in s.choices.items()
            ],
            columns=["task", "method", "seed", "tuned", "why_none"],
        )
        rows = metrics.merge(chosen, how="left", on=["task", "method", "seed"])
        is_trial = rows["method"].isin(self.roles.trials)
        rows = rows[rows["tuned"].notna() | ~(is_trial & rows["task"].isin(chosen["task"]))]
        return rows.assign(
            method=rows["tuned"].fillna(rows["method"]),
            value=rows["value"].where(rows["why_none"].isna()),
            note=rows["why_none"].fillna(rows["note"]),
        )[metrics.columns]

    @cached_property
    def summary(self) -> pd.DataFrame:
        return estimate(self.metrics, self.runs)

    @property
    def methods(self) -> list[str]:
        """In the config's order."""
        names = [(self.roles.method_of(name), name) for name in self.runs["method"].unique()]
        present = set(self.summary["method"])
        return list(dict.fromkeys(name for pair in names for name in pair if name in present))

    @cached_property
    def contests(self) -> dict[str, list["Contest"]]:
        """By task: one for each measured attribute, a protected one first."""
        return {
            task: [
                Contest(self, task, attribute)
                for attribute in attributes_of(self.summary, task, self.roles.protect)
            ]
            for task in self.summary["task"].unique()
        }

    @property
    def main_contests(self) -> list["Contest"]:
        return [contests[0] for contests in self.contests.values()]

    @property
    def all_contests(self) -> list["Contest"]:
        return [contest for contests in self.contests.values() for contest in contests]


class Contest:
    """The methods on one dataset and task, judged by one attribute."""

    def __init__(self, results: Results, task: str, attribute: str | None) -> None:
        self._results, self.dataset, self.roles = results, results.dataset, results.roles
        self.task, self.attribute, self.shown = task, attribute, headlines.TASKS[task]
        self.summary = of_attribute(results.summary, task, attribute)
        self.values = SeedValues(of_attribute(results.metrics, task, attribute), results.seeds)
        self.methods = self.values.methods
        self.utilities = headlines.available(self.shown.utility, self.summary)
        self.utility = self.utilities[0] if self.utilities else None
        self.fairness = headlines.fairness(self.shown.plotted, self.summary)
        self.selection = next((s for s in results.selections if s.task == task), None)

    @property
    def measures(self) -> list[headlines.Headline]:
        """Those that methods are compared by."""
        return self.utilities[:1] + self.fairness

    @property
    def title(self) -> str:
        role = "protected" if self.attribute in self.roles.protect else "measured, not protected"
        towards = "" if self.attribute is None else f", by {self.attribute} ({role})"
        return f"{self.shown.title} on {self.dataset}{towards}"

    @property
    def key(self) -> dict[str, str | None]:
        return {"task": self.task, "attribute": self.attribute}

    @cached_property
    def flags(self) -> dict[str, str]:
        return flag_methods(self.values, self.utility, self.roles.uninformed)

    @cached_property
    def bases(self) -> dict[str, str]:
        """For the methods that ran beside theirs."""
        bases = self.roles.bases
        return {
            method: bases[method] for method in self.methods if bases.get(method) in self.methods
        }

    @cached_property
    def predicts_nothing(self) -> pd.DataFrame:
        """By method and seed. A flagged method does in every seed."""
        empty = predicts_one_class(self.values)
        empty.loc[list(self.flags)] = True
        return empty

    def has_empty_gaps(self, method: str) -> bool:
        """Whether it predicts nothing, if only in one seed, whose gap of 0 lowers the mean."""
        return bool(self.predicts_nothing.loc[method].any())

    def meaningful_costs(self, measure: headlines.Headline) -> pd.DataFrame:
        """Null where a method predicts nothing."""
        return self.values.cost(measure).mask(self.predicts_nothing)

    def under(self, suffix: str) -> "Contest":
        """The same methods on other test items, where others may predict nothing."""
        other = Contest(self._results, self.task, self.attribute)
        other.values = self.values.under(suffix)
        return other

    def marked(self, method: str) -> str:
        return f"{method} {FLAG}" if method in self.flags else method

    def flag_notes(self, methods: list[str]) -> list[str]:
        reasons = [f"{m}, {self.flags[m]}" for m in dict.fromkeys(methods) if m in self.flags]
        return [f"{FLAG_NOTE}: {'; '.join(reasons)}."] if reasons else []


def read_results(
    outputs: Outputs, summaries: Mapping[str, Mapping[str, Any]]
) -> dict[str, Results]:
    """`summaries` holds each dataset's Roles, as the plan gives them."""
    metrics, runs = read_frame(outputs, "metrics"), read_frame(outputs, "runs")
    return {name: Results(name, metrics, runs, Roles(**own)) for name, own in summaries.items()}
