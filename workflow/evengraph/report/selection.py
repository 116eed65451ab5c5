"""Choose one trial for each method and seed of a sweep, from validation values alone.

Each seed chooses for itself: its test part is partly another seed's validation part, so a choice by
the mean over seeds would have seen it.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from evengraph.report import headlines
from evengraph.report.estimates import ROUNDING
from evengraph.report.flags import predicts_one_class
from evengraph.report.headlines import Headline
from evengraph.report.roles import Roles
from evengraph.report.seed_values import SeedValues, label, with_suffix


@dataclass(frozen=True)
class Choice:
    trial: str | None
    why_none: str | None = None


def of_protected(metrics: pd.DataFrame, protect: list[str]) -> pd.DataFrame:
    """Where no protected attribute is measured, as when it is the label, all others count."""
    protected = metrics["attribute"].isin(protect)
    return metrics[protected | metrics["attribute"].isna()] if protected.any() else metrics


class Selection:
    def __init__(self, task: str, metrics: pd.DataFrame, seeds: list[int], roles: Roles) -> None:
        """`metrics` are those of one dataset and task. Only the validation rows are kept."""
        rows = of_protected(with_suffix(metrics, "_validation"), roles.protect)
        self.task, self.validation, self._roles = task, SeedValues(rows, seeds), roles
        shown, defined = headlines.TASKS[task], rows.rename(columns={"value": "mean"})
        self.utility = _first(roles.rule.utility, shown.utility, "↑", defined)
        self.fairness = _first(roles.rule.fairness, shown.plotted, "↓", defined)
        self.families: dict[str, list[str]] = {}
        for name in metrics["method"].unique():
            self.families.setdefault(roles.method_of(name), []).append(name)

    @property
    def swept(self) -> dict[str, list[str]]:
        """Each tuned method's trials that finished."""
        return {name: trials for name, trials in self.families.items() if trials != [name]}

    @cached_property
    def choices(self) -> dict[tuple[str, int], Choice]:
        """By method and seed. Empty if the task has no validation part."""
        methods, seeds = self.swept if self.utility else {}, self.validation.seeds
        return {(method, seed): self._choose(method, seed) for method in methods for seed in seeds}

    def misses(self, method: str) -> str:
        """Why some seeds chose none of the method's trials. Empty if all chose one."""
        seeds = self.validation.seeds if self.choices else []
        reasons = Counter(filter(None, (self.choices[method, seed].why_none for seed in seeds)))
        return "; ".join(f"{why} in {n} of {len(seeds)} seeds" for why, n in reasons.items())

    def candidates(self, method: str, seed: int) -> pd.DataFrame:
        """The `utility` and `gap` of the method's trials that predict more than one class."""
        trials = self._trials(method, seed).dropna()
        return trials.loc[trials["one_class"] == 0, ["utility", "gap"]]

    @property
    def rule_text(self) -> str:
        if self.utility is None:
            return "The task has no validation part, so no trial is chosen."
        rule, utility = self._roles.rule, label(self.utility)
        if self.fairness is None:
            wanted = f"the highest {utility}, since no gap is measured"
        elif rule.choose == "fairest":
            wanted = (
                f"the lowest {label(self.fairness)} among those whose {utility} is within "
                f"{rule.loss:g} of the base model's best"
            )
        else:
            wanted = f"the highest {utility}"
        if self.fairness and rule.gap < 1:
            wanted += f", and with {label(self.fairness)} at most {rule.gap:g}"
        return f"Each seed chooses, on its validation part, the trial with {wanted}."

    def _choose(self, method: str, seed: int) -> Choice:
        rule, trials = self._roles.rule, self.candidates(method, seed)
        if self._trials(method, seed).dropna().empty:
            return Choice(None, "no trial has validation values")
        if trials.empty:
            return Choice(None, "every trial predicts one class")
        order = ["cost", "gap"]
        if rule.choose == "fairest":
            best = self._trials(self._roles.bases.get(method, method), seed)["utility"].max()
            if pd.isna(best):
                return Choice(None, "its base model has no result")
            trials, order = trials[trials["utility"] >= best - rule.loss - ROUNDING], order[::-1]
        trials = trials[trials["gap"] <= rule.gap] if rule.gap < 1 else trials
        if trials.empty:
            return Choice(None, "no trial meets the rule")
        return Choice(trials.assign(cost=-trials["utility"]).sort_values(order).index[0])

    def _trials(self, method: str, seed: int) -> pd.DataFrame:
        return self._by_seed[seed].reindex(self.families.get(method, []))

    @cached_property
    def _by_seed(self) -> dict[int, pd.DataFrame]:
        assert self.utility
        values = self.validation
        utility, one_class = values[self.utility.metric], predicts_one_class(values).astype(float)
        gap = values[self.fairness.metric] if self.fairness else 0 * utility
        columns = {"utility": utility, "gap": gap, "one_class": one_class}
        return {
            seed: pd.DataFrame({name: frame[seed] for name, frame in columns.items()})
            for seed in values.seeds
        }


def _first(
    asked: str | None, usual: list[Headline], ideal: str, defined: pd.DataFrame
) -> Headline | None:
    """The measure that the config names, if the task has it, or else the task's own."""
    name = asked or ""
    named = [h for h in usual if h.metric == name] or [Headline(name, name, name, ideal)]
    return next((h for h in headlines.available(named + usual, defined) if h.ideal == ideal), None)
